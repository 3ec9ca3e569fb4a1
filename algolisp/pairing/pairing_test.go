package pairing

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"pragrank/algolisp"
)

func learn(t *testing.T, programs []*algolisp.Tree, size int) *Table {
	t.Helper()
	table, err := Learn(t.Context(), programs, size)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestLearnsTheTalksExample(t *testing.T) {
	var programs []*algolisp.Tree
	for _, list := range []string{"a", "b", "(sort c)"} {
		programs = append(programs, algolisp.MustParse("(reduce "+list+" 0 +)"))
	}
	table := learn(t, programs, 100)
	if got := table.Template(table.Len() - 1).String(); got != "(reduce _ 0 +)" || table.Len() != table.Plain()+2 {
		t.Errorf("the last of %d merges is %s", table.Len()-table.Plain(), got)
	}
	if _, err := table.Encode(algolisp.MustParse("(len a)")); err == nil {
		t.Error("an unseen token was encoded")
	}
	for _, ids := range [][]int{nil, {-1}, {99}, {0, 0}, {table.Len() - 1}} {
		if tree, err := table.Decode(ids); err == nil {
			t.Errorf("Decode(%v) = %s", ids, tree)
		}
	}
}

// randomTree uses each name with several arities, and often nests a token in itself.
func randomTree(r *rand.Rand, depth int) *algolisp.Tree {
	tree := algolisp.New([]string{"f", "f", "g", `" "`}[r.IntN(4)])
	for range r.IntN(min(depth, 4)) {
		tree.Args = append(tree.Args, randomTree(r, depth-1))
	}
	return tree
}

func TestDecodingUndoesEncoding(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	programs := make([]*algolisp.Tree, 1000)
	for i := range programs {
		programs[i] = randomTree(r, 6)
	}
	largest, previous := learn(t, programs[:500], 150), 1<<30
	for _, size := range []int{0, 17, 40, 150} {
		stored, err := json.Marshal(learn(t, programs[:500], size))
		var table Table
		if err != nil || json.Unmarshal(stored, &table) != nil {
			t.Fatalf("the table does not survive JSON: %s, %v", stored, err)
		}
		total := 0
		for _, program := range programs {
			ids, _ := table.Encode(program)
			if got, err := table.Decode(ids); err != nil || !got.Equal(program) {
				t.Fatalf("size %d: %s comes back as %v, %v", size, program, got, err)
			}
			if truncated, _ := largest.Truncate(size).Encode(program); !slices.Equal(ids, truncated) {
				t.Fatalf("size %d: %s is %v, but %v in the truncated table", size, program, ids, truncated)
			}
			total += len(ids)
		}
		if total >= previous {
			t.Errorf("size %d takes %d tokens, and the size before it %d", size, total, previous)
		}
		previous = total
	}
}

const version1 = `{"version": 1, "tokens": ["a", "(len _)"], "merges": [{"parent": 1, "hole": 0, "child": 0}]}`

func TestStoredTables(t *testing.T) {
	var table Table
	if err := json.Unmarshal([]byte(version1), &table); err != nil || table.Template(2).String() != "(len a)" {
		t.Errorf("version 1 does not open: %v", err)
	}
	for _, bad := range []string{
		`{"version": 2}`, `{"version": 1, "tokens": ["(len a)"]}`, `{"version": 1, "tokens": ["a", "a"]}`,
		`{"version": 1, "tokens": ["a"], "merges": [{}]}`,
	} {
		if json.Unmarshal([]byte(bad), &table) == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}
