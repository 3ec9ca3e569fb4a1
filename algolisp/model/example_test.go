package model_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/algolisp"
	"pragrank/algolisp/model"
)

func Example() {
	corpus := &model.Corpus{
		Texts:    [][]string{{"sort", "a"}, {"reverse", "a"}},
		Programs: []*algolisp.Tree{algolisp.MustParse("(sort a)"), algolisp.MustParse("(reverse a)")},
	}
	s := model.Defaults()
	s.Width, s.Embedding, s.Epochs, s.Rate = 16, 8, 50, 0.03
	m, err := model.Train(context.Background(), corpus, corpus, s, model.Options{})
	if err != nil {
		log.Fatal(err)
	}
	curve := m.History.Curve
	fmt.Println(m.Words, "loss fell:", curve[m.History.Kept].Dev < curve[0].Dev)
	// Output: [a reverse sort] loss fell: true
}
