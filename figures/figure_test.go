package figures

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var keepIn = flag.String("keep", "", "a folder to leave the figures in, to look at")

var builtInNames = []string{"L0", "L1", "released", "single", "anneal", "neural", "averaged"}

// madeUpCurves has, for listener i, f(i, x) within a tenth at each x.
func madeUpCurves(names []string, xs []float64, f func(i, x float64) float64) (curves []Curve) {
	for i, name := range names {
		curve := Curve{Name: name}
		for _, x := range xs {
			y := f(float64(i), x)
			curve.Points = append(curve.Points, Point{x, y, 0.9 * y, 1.1 * y})
		}
		curves = append(curves, curve)
	}
	return curves
}

func madeUpSuccess(names ...string) []Curve {
	return madeUpCurves(names, []float64{1, 2, 3, 4, 5, 6, 7, 8}, func(i, x float64) float64 { return 0.9 * (1 - math.Exp(-x*(i+1)/20)) })
}

const awkwardName = `<b>µ & "Ж" $x_1$ (\)`

func madeUpFigures() map[string]Figure {
	caption := Caption{Title: "A figure ± its title", Note: "A note", Caveat: "made-up data"}
	success := madeUpSuccess(builtInNames...)
	success[1].Printed = new(0.6)
	times := madeUpCurves(builtInNames, []float64{1, 2, 3, 4}, func(i, x float64) float64 { return 1e-8 * math.Pow(3, i) / x })
	growing := Chart{X: Axis{Label: "programs", Format: FormatCount, Log: true}, Y: Axis{Format: FormatBytes, Log: true}, Style: Bars}
	growing.Curves = madeUpCurves(builtInNames[:4], []float64{800, 2e4, 1e5, 1e6}, func(i, x float64) float64 { return 1e4 * math.Sqrt(x) * (1 + i*i) })
	timed, decimal := Chart{X: TurnAxis(), Y: SecondsAxis("time"), Style: Bars}, Axis{Format: FormatDecimal}
	samples := []Sample{{Point{2, 0.5, 0.4, 0.6}, []float64{0.2, 0.8}}, {Point{3, 0.7, 0.6, 0.8}, []float64{0.7, 0.7}}}
	return map[string]Figure{
		"success": Success(caption, []Panel{{"H0", success}, {"H1", success}}),
		"time":    Panels(caption, []Panel{{"animals", times}, {"regex", times}, {"regex3500", times[:2]}}, timed),
		"scale":   Grid(caption, [][]Chart{{growing, growing}, {growing, growing}}),
		"scatter": Scatter(caption, decimal, decimal, []Series{{"p = 0.2", samples}}),
		"names": Success(Caption{Title: strings.Repeat("A long title. ", 12)}, slices.Repeat([]Panel{{
			strings.Repeat("long", 99), madeUpSuccess("L1", awkwardName, "a\x00b\nc\xff", "漢字😀", strings.Repeat("W", 300)+"2"),
		}}, 2)),
		"undefined": Panels(Caption{}, []Panel{
			{"constant", []Curve{{Name: "L0", Points: []Point{{X: 1, Y: 1e-6}}}}},
			{"holes", []Curve{{Name: "L1", Points: []Point{{X: 1}, {X: 2, Y: math.NaN()}, {3, 1e-6, 0, math.Inf(1)}}}}},
			{Title: "no curves"},
			{"no points", []Curve{{Name: "mine"}}},
		}, timed),
		"no panels": Success(caption, nil),
		"no sizes":  Grid(caption, nil),
		"no values": Scatter(caption, decimal, decimal, []Series{{"empty", []Sample{{Point: Point{X: 2}}}}}),
	}
}

func mustRender(t *testing.T, f Figure, format Format) []byte {
	t.Helper()
	file, err := f.Render(format)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// svgText returns the figure's text, and fails unless its SVG is well formed.
func svgText(t *testing.T, f Figure) string {
	t.Helper()
	var text strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(mustRender(t, f, SVG))); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return strings.Join(strings.Fields(text.String()), " ")
		} else if err != nil {
			t.Fatal(err)
		}
		if characters, ok := token.(xml.CharData); ok {
			text.Write(characters)
		}
	}
}

func TestFiguresRenderRepeatably(t *testing.T) {
	for name, figure := range madeUpFigures() {
		for _, format := range Formats() {
			if format == PNG && name != "names" && name != "scatter" && *keepIn == "" {
				continue // pixels are slow under the race detector, and the layout is the same
			}
			t.Run(name+"/"+string(format), func(t *testing.T) {
				t.Parallel()
				file := mustRender(t, figure, format)
				if !bytes.Equal(file, mustRender(t, figure, format)) {
					t.Error("two renderings differ")
				}
				if !Drew(file) || Drew(append([]byte(" "), file...)) {
					t.Error("the file is not told from others")
				}
				if format == SVG && bytes.Contains(file, []byte("NaN")) {
					t.Error("a coordinate is NaN")
				}
				if *keepIn != "" {
					if err := os.WriteFile(filepath.Join(*keepIn, name+"."+string(format)), file, 0o644); err != nil {
						t.Error(err)
					}
				}
			})
		}
	}
}

func TestFiguresSay(t *testing.T) {
	figures := madeUpFigures()
	figures["many"] = Success(Caption{Note: "quick run"}, make([]Panel, 13))
	cases := map[string][]string{
		"success":   {"A figure ± its title", "Made-up data", "H1", "averaged", "as printed", "100%"},
		"time":      {"10 ns", "1 µs"},
		"scale":     {"100 MB", "1M", "programs"},
		"scatter":   {"p = 0.2", "0.8"},
		"names":     {awkwardName, "a b c", "W…W", "W2"},
		"undefined": {"on a log scale: 2."},
		"many":      {"quick run. The first 12 of 13 panels."},
	}
	for name, wants := range cases {
		text := svgText(t, figures[name]) + figures[name].Caption().Text()
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q in %q", name, want, text)
			}
		}
	}
}

func TestPDFKeepsText(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
	extract := exec.CommandContext(t.Context(), "pdftotext", "-enc", "UTF-8", "-", "-")
	extract.Stdin = bytes.NewReader(mustRender(t, madeUpFigures()["names"], PDF))
	if text, err := extract.Output(); err != nil || !bytes.Contains(text, []byte(awkwardName)) {
		t.Errorf("got the text %q, %v; want it to have %q", text, err, awkwardName)
	}
}

func TestGreaterSuccessIsDrawnHigher(t *testing.T) {
	flat := madeUpCurves([]string{"L1", "released"}, []float64{1, 2}, func(i, _ float64) float64 { return 0.2 + 0.6*i })
	flat[0].Look, flat[1].Look = Look{0x0072b2, Circle, Solid}, Look{0xd55e00, Square, Solid}
	picture, err := png.Decode(bytes.NewReader(mustRender(t, Success(Caption{}, []Panel{{Curves: flat}}), PNG)))
	if err != nil {
		t.Fatal(err)
	}
	top := func(curve Curve) int {
		for y := range picture.Bounds().Dy() {
			if r, g, b, _ := picture.At(picture.Bounds().Dx()/2, y).RGBA(); rgb(r>>8<<16|g>>8<<8|b>>8) == rgb(curve.Look.Color) {
				return y
			}
		}
		t.Fatalf("no line has the colour of %s", curve.Name)
		return 0
	}
	if gap := top(flat[0]) - top(flat[1]); gap < picture.Bounds().Dy()/3 {
		t.Errorf("80%% is drawn %d pixels above 20%%", gap)
	}
}

func TestLooksAreDistinctAndKept(t *testing.T) {
	names := map[string]Look{"neural": {0x332288, Circle, Solid}}
	for i := range 35 {
		names[fmt.Sprint("own", i)] = Look{}
	}
	looks, taken := looksOf(names), map[look]string{}
	for name, l := range looks {
		if other, ok := taken[l]; ok {
			t.Errorf("%s and %s look alike", name, other)
		}
		taken[l] = name
	}
	if fewer := looksOf(map[string]Look{"own1": {}, "neural": names["neural"], "own0": {}}); fewer["neural"] != looks["neural"] || fewer["own0"] != looks["own0"] {
		t.Error("a listener's look depends on the order of the names")
	}
}

func TestFifteenFurtherLooksDifferWithoutColour(t *testing.T) {
	markers := map[look]bool{}
	for i := range 15 {
		l := furtherLook(i)
		marker := look{shape: l.shape, fill: l.fill}
		if markers[marker] || l.fill == full {
			t.Errorf("look %d has the marker of an earlier one, or of a built-in listener", i)
		}
		markers[marker] = true
	}
}

func TestOnlyTheCaveatIsInAFileForAPaper(t *testing.T) {
	f := Success(Caption{Title: "Figure 6: success", Note: "A note", Caveat: "quick run"}, nil)
	if got := svgText(t, f); got != "Quick run." {
		t.Errorf("the SVG says %q", got)
	}
	if got := f.Caption().Text(); got != "Success. Quick run. A note." {
		t.Errorf("the caption is %q", got)
	}
}

func TestTypeKeepsItsSizeInAColumn(t *testing.T) {
	sizes := regexp.MustCompile(`font-size:([\d.]+)px`)
	for name, figure := range madeUpFigures() {
		svg, err := figure.RenderAt(SVG, 3.25*Inch)
		if err != nil || !bytes.Contains(svg, []byte(`<svg width="234pt"`)) || bytes.Contains(svg, []byte("NaN")) {
			t.Errorf("%s is not drawn 3.25in wide: %v", name, err)
		}
		found := sizes.FindAllSubmatch(svg, -1)
		for _, match := range found {
			if size, _ := strconv.ParseFloat(string(match[1]), 64); size < 7 {
				t.Errorf("%s has type of %g pt", name, size)
			}
		}
		if len(found) == 0 {
			t.Errorf("%s has no text", name)
		}
	}
}

func TestParseWidth(t *testing.T) {
	for text, want := range map[string]Width{
		"3.25in": 234, "8.5cm": 240.94, "85 mm": 240.94, "239pt": 238.11,
		"3.25": 0, "in": 0, "1in": 0, "-4in": 0, "NaNin": 0, "1e9cm": 0,
	} {
		got, err := ParseWidth(text)
		if (err != nil) != (want == 0) || err == nil && math.Abs(float64(got-want)) > 0.01 {
			t.Errorf("%q gives %g, %v; want %g", text, got, err, want)
		}
	}
}

func TestCharactersThatTheFontLacksAreEscaped(t *testing.T) {
	named := func(name string) Figure {
		curve := Curve{Name: name, Points: []Point{{Y: 0.5}}}
		along := Axis{Label: name, Format: FormatPercent, Covers: []float64{0, 1}}
		return DotRows(Caption{Title: name}, along, []string{name}, []Panel{{name, []Curve{curve}}})
	}
	for _, format := range Formats() {
		got, err := named("é猫🙂").Render(format)
		want, _ := named(`é\u732b\U0001f642`).Render(format)
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: the name is not drawn as its escapes: %v", format, err)
		}
	}
}

func TestNamesThatAreCutAlikeGetNumbers(t *testing.T) {
	if got := shortNames([]string{"大きい青い丸", "大きい赤い丸"}, heatNameWidth); !slices.Equal(got, []string{"1: 大…丸", "2: 大…丸"}) {
		t.Errorf("got %q", got)
	}
}
