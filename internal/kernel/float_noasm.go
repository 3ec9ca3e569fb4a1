//go:build !amd64 || noasm

package kernel

// Only the portable path is active in this build, so nothing calls these.

func transposeBlocks(*float32, *float32, int, int, int)                              { panic(active) }
func tileAVX2(*float32, *float32, *float32, int, int, int, int, int, int, int, bool) { panic(active) }
func axpyAVX2([]float32, float32, []float32)                                         { panic(active) }
func affineAVX2([]float32, float32, float32)                                         { panic(active) }
func productAVX2([]float32, []float32)                                               { panic(active) }
func innerAVX2([]float32, []float32) float32                                         { panic(active) }
func largestAVX2([]float32) float32                                                  { panic(active) }
func expAVX2([]float32, float32) float32                                             { panic(active) }
func tanhAVX2([]float32)                                                             { panic(active) }
func tanhGradAVX2([]float32, []float32)                                              { panic(active) }
func reluAVX2([]float32)                                                             { panic(active) }
func reluGradAVX2([]float32, []float32)                                              { panic(active) }
func lstmAVX2([]float32, []float32, []float32, []float32)                            { panic(active) }
func lstmGradAVX2([]float32, []float32, []float32, []float32, []float32)             { panic(active) }
func adamAVX2([]float32, []float32, []float32, []float32, float32, float32, float32, float32) {
	panic(active)
}
func tileAVX512(*float32, *float32, *float32, int, int, int, int, int, int, int, bool) { panic(active) }
func axpyAVX512([]float32, float32, []float32)                                         { panic(active) }
func affineAVX512([]float32, float32, float32)                                         { panic(active) }
func productAVX512([]float32, []float32)                                               { panic(active) }
func innerAVX512([]float32, []float32) float32                                         { panic(active) }
func largestAVX512([]float32) float32                                                  { panic(active) }
func expAVX512([]float32, float32) float32                                             { panic(active) }
func tanhAVX512([]float32)                                                             { panic(active) }
func tanhGradAVX512([]float32, []float32)                                              { panic(active) }
func reluAVX512([]float32)                                                             { panic(active) }
func reluGradAVX512([]float32, []float32)                                              { panic(active) }
func lstmAVX512([]float32, []float32, []float32, []float32)                            { panic(active) }
func lstmGradAVX512([]float32, []float32, []float32, []float32, []float32)             { panic(active) }
func adamAVX512([]float32, []float32, []float32, []float32, float32, float32, float32, float32) {
	panic(active)
}
func addRowsAVX2([]float32, *float32, int, []int32)     { panic(active) }
func addToRowsAVX2([]float32, *float32, int, []int32)   { panic(active) }
func addRowsAVX512([]float32, *float32, int, []int32)   { panic(active) }
func addToRowsAVX512([]float32, *float32, int, []int32) { panic(active) }
