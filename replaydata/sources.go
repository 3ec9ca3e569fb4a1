// Package replaydata brings in the public data and users' interaction logs. A log
// lists the examples that speakers gave for target programs. To replay it is to
// give the same examples to another listener, which package game does.
//
// The public data carries no licence, so it is never shipped: each [File] is pinned
// to a commit and a checksum, and a [Store] downloads it on first use, unless it is
// offline. Those files hold the paper's domains, human logs and released rankings.
//
// [ReadLog] reads a log of your own, in any domain, and [WriteLog] writes one.
package replaydata

import (
	"cmp"
	"path"
	"slices"
)

// A Source is a repository on GitHub at one commit.
type Source struct {
	Owner, Repository, Commit string
	Credit                    string // who made the data
	// OnlyFor, if set, is the one flag or command that reads its files. A data folder is whole without them.
	OnlyFor string
}

// A File is a pinned file of a source.
type File struct {
	Source Source
	Path   string // within the repository, with slashes
	Size   int64  // in bytes; with Blob, the most that it can be
	SHA256 string // in hexadecimal
	// Blob, git's id of the content, pins a file that has no SHA256 here.
	Blob string
}

// Name is the file's path within a data folder, with slashes.
func (f File) Name() string { return path.Join(f.Source.Repository, f.Path) }

// Files returns every pinned file but [AlgoLispTrain], first those that a whole data folder needs.
func Files() []File {
	return slices.SortedStableFunc(slices.Values(pinned), func(f, g File) int {
		return cmp.Compare(f.Source.OnlyFor, g.Source.OnlyFor)
	})
}

var pinned []File

// pin adds a file to those that Files returns. It is for package-level variables.
func pin(source Source, path string, size int64, sha256 string) File {
	pinned = append(pinned, File{Source: source, Path: path, Size: size, SHA256: sha256})
	return pinned[len(pinned)-1]
}

var paper = Source{
	Owner: "evanthebouncy", Repository: "pragmatic_synthesis_ranking", Commit: "f27b9fc9481dea99a98f70805f744990ecf98750",
	Credit: "Pu, Vaduguru, Vaithilingam, Glassman and Fried (2024); logs from the participants of Pu et al. (2020) and Vaithilingam et al. (2023)",
}

// The files that the paper's authors released. The last three serve only to
// check this program against theirs.
var (
	AnimalsLiteralLog   = pin(paper, "animals/human_literal_specs_cleaned_filtered.json", 36323, "c0507292a49a5f564e93beff66856b18937f2fc64f249d8e037f50dc67eee054")
	AnimalsPragmaticLog = pin(paper, "animals/human_pragmatic_specs_cleaned_filtered.json", 31078, "5a5c5f89752daa6fda64f59f09b322188e9587aaac97c6e51813f5f711ec47cd")
	AnimalsRanking      = pin(paper, "animals/ranked_programs.json", 114722, "c24fe75ff28c736ba9efa229ef538a3da5bf0e50037038d005fbe1b1e9ad82fc")
	RegexLog            = pin(paper, "regex/data/m350/replay.csv", 6017, "bc532a86cf652f7cfa1328abf950a202d508622e8045e89a90b813017d349f05")
	RegexPrograms       = pin(paper, "regex/data/m350/regexes.txt", 5445, "b1f9067e746e9c71ed448b784299caea8cac380a206ae72af76b24a95a66c838")
	RegexSample         = pin(paper, "regex/data/m350/sentences.txt", 21972, "07e2821aec1e1f8e0e70864de7c8f1b980830fbd94879c24350ef6b07e502db7")
	RegexRanking        = pin(paper, "regex/data/m350/Rank.txt", 1287, "154210f17d268aa17204d84f1b69f8d565b68e9276a77cc605c577facf3263e9")
	Regex3500Programs   = pin(paper, "regex/data/l3500/regexes.txt", 70342, "ad1b19dc60b4c8528ff524e564119ee11f8f1177669311e3060c9cb66c714636")
	Regex3500Sample     = pin(paper, "regex/data/l3500/sentences.txt", 21972, "07e2821aec1e1f8e0e70864de7c8f1b980830fbd94879c24350ef6b07e502db7")
	Regex3500Ranking    = pin(paper, "regex/data/l3500/Rank.txt", 16389, "b9e476e72b3efaaf8221a0a3b3fe326427814c854db78f2855840667aac66b6e")
	RegexLexiconCSV     = pin(paper, "regex/data/m350/mm.csv", 2127422, "50b1145e05d64b52a09136c1ce7be8809e7b7ff9086e74f46c35539945670d6c")
	RegexLexiconNPY     = pin(paper, "regex/data/m350/mm.npy", 2800128, "85f961a5be25bf0b4935ce1f68af580976a8e464e9565dc6c4d51727c313d74a")
	RegexTrainingData   = pin(paper, "regex/data/m350/training_data.txt", 92213, "bff7e0fc6ee9aa8f60d5be208dc312f8732bac0adb5fc20ef7c60cbd8a6701bd")
)
