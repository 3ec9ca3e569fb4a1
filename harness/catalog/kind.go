package catalog

import (
	"context"
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"pragrank/internal/recipe"
	"pragrank/section"
)

// Data is a value of an experiment's type Result.
type Data interface {
	// Validate checks what presenting it relies on.
	Validate() error
}

// A Part is a piece of a result that is stored and superseded alone, with its recipe.
type Part struct {
	recipe.Recipe
	Data Data
}

// Recipes returns those of the parts.
func Recipes(parts []Part) (recipes []recipe.Recipe) {
	for _, part := range parts {
		recipes = append(recipes, part.Recipe)
	}
	return recipes
}

// A Kind lets the harness handle an experiment's results without knowing their type.
type Kind interface {
	Decode(encoded []byte) (Data, error)
	// Split yields a result's parts under their names, and Join puts some of one domain together.
	Split(Data) iter.Seq2[string, Data]
	Join([]Part) Data
	// Present makes the section of the parts, which may be of several domains.
	Present(context.Context, []Part, section.Options) (section.Section, error)
}

type presenter[T Data] func(context.Context, []section.Result[T], section.Options) (section.Section, error)

type kind[T Data] struct {
	present presenter[T]
	split   func(T, func(string, T) bool)
	join    func([]T) T
}

// whole returns the Kind of a result that is one part.
func whole[T Data](present presenter[T]) Kind {
	return kind[T]{present, func(r T, yield func(string, T) bool) { yield("", r) }, func(parts []T) T { return parts[0] }}
}

type divisible[T Data] interface {
	Data
	Parts(yield func(name string, part T) bool)
}

// divided returns the Kind of a result that a narrower run may replace in part.
func divided[T divisible[T]](present presenter[T], join func([]T) T) Kind {
	return kind[T]{present, T.Parts, join}
}

func (k kind[T]) Decode(encoded []byte) (Data, error) {
	var r T
	if err := json.Unmarshal(encoded, &r); err != nil {
		return nil, err
	}
	return r, r.Validate()
}

func (k kind[T]) Split(data Data) iter.Seq2[string, Data] {
	return func(yield func(string, Data) bool) {
		k.split(data.(T), func(name string, part T) bool { return yield(name, part) })
	}
}

func (k kind[T]) Join(parts []Part) Data {
	pieces := make([]T, len(parts))
	for i, part := range parts {
		pieces[i] = part.Data.(T)
	}
	return k.join(pieces)
}

func (k kind[T]) Present(ctx context.Context, parts []Part, o section.Options) (section.Section, error) {
	var results []section.Result[T]
	for _, file := range ByFile(parts) {
		results = append(results, section.Result[T]{Domain: file[0].Domain, Data: k.Join(file).(T), Recipes: Recipes(file)})
	}
	return k.present(ctx, results, o)
}

// ByFile groups parts by experiment and domain, in order of name.
func ByFile(parts []Part) (files [][]Part) {
	sorted := slices.SortedStableFunc(slices.Values(parts), func(a, b Part) int { return strings.Compare(a.Name(), b.Name()) })
	for i, part := range sorted {
		if i == 0 || part.Name() != sorted[i-1].Name() {
			files = append(files, nil)
		}
		files[len(files)-1] = append(files[len(files)-1], part)
	}
	return files
}

// Split returns the parts of a result, each with the recipe under its own name.
func Split(r recipe.Recipe, data Data) (parts []Part) {
	experiment, _ := ExperimentNamed(r.Experiment)
	for name, part := range experiment.Split(data) {
		r.Part = name
		parts = append(parts, Part{r, part})
	}
	return parts
}
