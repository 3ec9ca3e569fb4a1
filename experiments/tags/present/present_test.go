package present

import (
	"slices"
	"strings"
	"testing"

	"pragrank/experiments/tags"
	"pragrank/internal/recipe"
	"pragrank/section"
)

func TestTagsAreScoredAndJudged(t *testing.T) {
	result := tags.Result{Tags: []string{"dp"}, Truth: slices.Repeat([]tags.Set{1, 0}, 50)}
	for i := range result.Truth {
		result.Contests = append(result.Contests, i/3)
	}
	result.Methods = []tags.Predictions{{Name: tags.BagOfWords, Predicted: slices.Repeat([]tags.Set{1}, 100)}, {Name: tags.Transformer, Predicted: result.Truth}}
	stored := section.Result[tags.Result]{Data: result, Recipes: []recipe.Recipe{{Params: recipe.Encode(tags.Defaults())}}}
	s, err := Section(t.Context(), []section.Result[tags.Result]{stored}, section.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	if m := s.Measured[0].Metrics[0]; m.Name != "tags/bag-of-words/macro-f1" || m.Value != 2.0/3 || !(m.Lo < m.Value && m.Value < m.Hi) {
		t.Errorf("always saying yes to half gives %+v", m)
	}
	claims := s.Claims
	if c := claims[slices.IndexFunc(claims, func(c section.Claim) bool { return c.ID == "talk/tags/gap" })]; !strings.Contains(c.Remark, "-0.333") {
		t.Errorf("a perfect Transformer gives the remark %q", c.Remark)
	}

	result.Contests = result.Contests[1:]
	if result.Validate() == nil {
		t.Error("a damaged result was reported")
	}
}
