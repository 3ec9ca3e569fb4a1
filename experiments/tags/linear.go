package tags

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// innerFolds is how a method divides its training folds to choose its threshold.
const innerFolds = 4

// A linear is a logistic regression on TF-IDF for each tag.
type linear struct {
	pairs bool    // pairs of words are terms too
	cost  float64 // of the loss, against the size of the weights
	// A term's weight is penalised less the more its frequency differs between the classes.
	selective bool
}

// scores returns, by statement and tag, the log-odds that l learns from train.
func (l linear) scores(ctx context.Context, train []example, test [][]string, tags int, r *rand.Rand) ([][]float64, error) {
	texts := statements(train)
	if l.pairs {
		texts, test = each(texts, withPairs), each(test, withPairs)
	}
	v := newVocabulary(texts, 2)
	rows, testRows := each(texts, v.tfidf), each(test, v.tfidf)
	scores := make([][]float64, len(test))
	for t := 0; t < tags && ctx.Err() == nil; t++ {
		yes, freedom := having(train, t), slices.Repeat([]float32{1}, v.size())
		if l.selective {
			freedom = evidence(rows, yes, v)
		}
		m := fitRegression(rows, yes, freedom, l.cost, r)
		for i, x := range testRows {
			scores[i] = append(scores[i], m.score(x))
		}
	}
	return scores, ctx.Err()
}

// evidence returns the size of each term's naive Bayes log-ratio, after Wang and Manning (2012).
func evidence(rows [][]feature, yes []bool, v vocabulary) []float32 {
	const smoothing = 40
	with, positives := make([]float64, v.size()), 0.0
	for i, x := range rows {
		if yes[i] {
			positives++
			for _, f := range x {
				with[f.id]++
			}
		}
	}
	share := (positives + 1) / float64(len(rows)+2)
	ratios := make([]float32, v.size())
	for id := range ratios {
		// The smoothing adds statements of each class in proportion, so that a rare term starts from no evidence.
		without := float64(v.statements[id]) - with[id]
		ratios[id] = float32(math.Abs(math.Log((with[id]/share + smoothing) / (without/(1-share) + smoothing))))
	}
	return ratios
}

func plainLogistic(ctx context.Context, train []example, test [][]string, tags int, r *rand.Rand) ([]Set, error) {
	scores, err := linear{cost: 1}.scores(ctx, train, test, tags, r)
	return above(scores, 0), err
}

// best is the ensemble, with its threshold chosen by cross-validation within train.
func best(ctx context.Context, train []example, test [][]string, tags int, r *rand.Rand) ([]Set, error) {
	folds, heldOut := assignFolds(train, innerFolds, r), make([][]float64, len(train))
	for fold := range innerFolds {
		kept, held, places := divide(train, folds, fold)
		scores, err := ensemble(ctx, kept, statements(held), tags, r)
		if err != nil {
			return nil, err
		}
		for i, place := range places {
			heldOut[place] = scores[i]
		}
	}
	threshold, _ := bestThreshold(heldOut, truth(train), tags)
	scores, err := ensemble(ctx, train, test, tags, r)
	return above(scores, threshold), err
}

// ensemble averages a model that spreads its weight over words and pairs with
// one that puts it on a few telling words. Both see the sizes of the input.
func ensemble(ctx context.Context, train []example, test [][]string, tags int, r *rand.Rand) ([][]float64, error) {
	train, test = each(train, func(e example) example { return example{e.contest, withSizes(e.words), e.tags} }), each(test, withSizes)
	broad, err := linear{cost: 2, pairs: true}.scores(ctx, train, test, tags, r)
	if err != nil {
		return nil, err
	}
	narrow, err := linear{cost: 2, selective: true}.scores(ctx, train, test, tags, r)
	if err != nil {
		return nil, err
	}
	for i := range broad {
		for t := range broad[i] {
			broad[i][t] = (broad[i][t] + narrow[i][t]) / 2
		}
	}
	return broad, nil
}

// above returns the tags whose scores exceed the threshold.
func above(scores [][]float64, threshold float64) []Set {
	return each(scores, func(byTag []float64) (tags Set) {
		for t, score := range byTag {
			if score > threshold {
				tags |= 1 << t
			}
		}
		return tags
	})
}

// bestThreshold returns the threshold on log-odds that gives the highest
// macro-F1, and that score. The tags share it, since the rare ones have too few
// examples to choose their own.
func bestThreshold(scores [][]float64, truth []Set, tags int) (threshold, f1 float64) {
	for step := -60; step <= 60; step++ {
		candidate := float64(step) / 20
		if f := Count(truth, above(scores, candidate)).MacroF1(tags); f > f1 {
			threshold, f1 = candidate, f
		}
	}
	return threshold, f1
}
