package gate

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/git"
	"poolgit/internal/proptest"
)

func TestNodesSurviveTheirEncoding(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		idLength := rapid.SampledFrom([]int{40, 64}).Draw(t, "length")
		var nodes, read Nodes
		for i := range rapid.IntRange(0, 20).Draw(t, "count") {
			nodes = append(nodes, Node{
				ID:      git.Hash(fmt.Append(nil, i), idLength),
				Parents: rapid.SliceOfN(rapid.Int32Min(0), 0, 3).Draw(t, "parents"),
				Depth:   rapid.Int32Min(0).Draw(t, "depth"),
				Outside: rapid.Bool().Draw(t, "outside"),
				Cut:     rapid.Bool().Draw(t, "cut"),
				Regime:  rapid.Int32Min(0).Draw(t, "regime"),
			})
		}
		data, err := nodes.MarshalBinary()
		if err != nil || read.UnmarshalBinary(data) != nil || fmt.Sprint(read) != fmt.Sprint(nodes) {
			t.Fatalf("wrote %v, read %v, error %v", nodes, read, err)
		}
	})
}
