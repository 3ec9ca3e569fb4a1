package replaydata

var algoLisp = Source{
	Owner: "praveenVnktsh", Repository: "program-synthesis-game-theory", Commit: "dfe0f35f397062328d08a2bd768d48bdb06b93b5",
	Credit:  "AlgoLisp, by Polosukhin and Skidanov (2018); a third party's copy, not compared with the originals",
	OnlyFor: "`reproduce algolisp`",
}

const algoLispFolder = "ALGOLISP/Dataset/compressed/"

// The splits of the real AlgoLisp.
var (
	AlgoLispDev  = pin(algoLisp, algoLispFolder+"metaset3.dev.jsonl.gz", 3569689, "99bfbc406a8c4c1b250264f7ea2eba335f261bdaae711a740b2a5d8a44118b2c")
	AlgoLispTest = pin(algoLisp, algoLispFolder+"metaset3.test.jsonl.gz", 3483889, "714253b6e0144d2bfbcb49628368ef4902ba191b7a8073eca82941252c545f78")
	// AlgoLispTrain is large, so only training fetches it. Its size is GitHub's limit.
	AlgoLispTrain = File{Source: algoLisp, Path: algoLispFolder + "metaset3.train.jsonl.gz", Size: 100 << 20, Blob: "311dad5705a32b97f9d8b21d08eab8e5233c4389"}
)
