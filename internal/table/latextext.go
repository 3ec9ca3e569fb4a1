package table

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// latexSymbols has what LaTeX would read as a command, or set as another sign.
var latexSymbols = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'[': `{[}`, ']': `{]}`, '*': `{*}`, '`': "{`}", '"': `\texttt{"}`,
	'µ': `$\mu$`, '±': `$\pm$`, '×': `$\times$`, '≤': `$\le$`, '≥': `$\ge$`, '–': `--`, '—': `---`, '’': `'`,
	'α': `$\alpha$`, 'β': `$\beta$`, 'γ': `$\gamma$`, 'δ': `$\delta$`, 'ε': `$\varepsilon$`, 'η': `$\eta$`,
	'θ': `$\theta$`, 'λ': `$\lambda$`, 'μ': `$\mu$`, 'π': `$\pi$`, 'ρ': `$\rho$`, 'σ': `$\sigma$`, 'τ': `$\tau$`,
	'φ': `$\phi$`, 'ω': `$\omega$`, 'Δ': `$\Delta$`, '₀': `$_0$`, '₁': `$_1$`, '₂': `$_2$`,
	'ß': `\ss{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'ł': `\l{}`, 'Ł': `\L{}`,
}

var latexAccents = map[rune]rune{
	0x300: '`', 0x301: '\'', 0x302: '^', 0x303: '~', 0x308: '"', 0x30a: 'r', 0x30c: 'v', 0x327: 'c',
}

// escapeLaTeX returns ASCII that sets s. A character that LaTeX's own fonts
// lack would stop the run, so it is set as its code point.
func escapeLaTeX(s string) string {
	var b strings.Builder
	previous := ' '
	for _, r := range norm.NFC.String(Printable(s)) {
		parts := []rune(norm.NFD.String(string(r)))
		switch {
		case latexSymbols[r] != "":
			b.WriteString(latexSymbols[r])
		case r == '-' && previous == '-':
			b.WriteString("{}-") // not a dash
		case r <= unicode.MaxASCII:
			b.WriteRune(r)
		case len(parts) == 2 && parts[0] <= unicode.MaxASCII && latexAccents[parts[1]] != 0:
			fmt.Fprintf(&b, `\%c{%c}`, latexAccents[parts[1]], parts[0])
		default:
			fmt.Fprintf(&b, "{[}%U{]}", r)
		}
		previous = r
	}
	return b.String()
}

// latexWidth returns the width of s in points, a little generously, in Computer Modern at \scriptsize.
// Times and its like are narrower.
func latexWidth(s string) int {
	width := 0.0
	for _, r := range norm.NFC.String(s) {
		switch {
		case strings.ContainsRune(".,:;![]il'", r):
			width += 2.3
		case strings.ContainsRune(" -fj", r):
			width += 2.8
		case strings.ContainsRune("()rstI", r):
			width += 3.2
		case unicode.IsDigit(r) || strings.ContainsRune("acegoz", r):
			width += 4
		case strings.ContainsRune("bdhknpquvxy", r):
			width += 4.5
		case r > unicode.MaxASCII && strings.HasPrefix(escapeLaTeX(string(r)), "{[}U+"):
			width += 2*2.3 + 6*6.3 + 4*float64(len(fmt.Sprintf("%04X", r))-4)
		case r > unicode.MaxASCII || strings.ContainsRune("MW", r):
			width += 8.2
		default:
			width += 6.7
		}
	}
	return int(math.Ceil(width))
}

// breakableLaTeX is escapeLaTeX for a paragraph. A word wider than width points may break anywhere.
func breakableLaTeX(s string, width int) string {
	words := strings.Fields(Printable(s))
	for i, word := range words {
		words[i] = escapeLaTeX(word)
		if latexWidth(word) > width {
			var letters []string
			for _, r := range norm.NFC.String(word) {
				letters = append(letters, escapeLaTeX(string(r)))
			}
			words[i] = strings.Join(letters, `\hspace{0pt}`)
		}
	}
	return strings.Join(words, " ")
}

// LaTeXProse returns LaTeX that sets s as text, in a caption or a paragraph of any ordinary width.
func LaTeXProse(s string) string { return breakableLaTeX(s, 100) }

var notInLabel = regexp.MustCompile(`[^A-Za-z0-9.]+`)

// LaTeXLabel returns a \label for a name, such as \label{tab:success} for the kind "tab".
func LaTeXLabel(kind, name string) string {
	return `\label{` + kind + ":" + notInLabel.ReplaceAllString(name, "-") + "}"
}
