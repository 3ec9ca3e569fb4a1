package pipeline

import (
	"context"

	"pragrank/rsa"
)

// copies are the idle processes of one external listener. They take turns, first in and first out.
type copies chan *answering

// top asks an idle copy, so that a slow answer holds up no other while there is one.
func (idle copies) top(ctx context.Context, examples []rsa.Example) ([]string, error) {
	select {
	case a := <-idle:
		defer func() { idle <- a }()
		return a.top(ctx, examples)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
