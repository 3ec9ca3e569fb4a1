package parallel

import "sync"

// Counter returns a function that any worker may call on finishing one of total
// jobs. It passes the count on to progress, one call at a time. progress may be nil.
func Counter(total int, progress func(done, total int)) (finished func()) {
	if progress == nil {
		return func() {}
	}
	var mutex sync.Mutex
	done := 0
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		done++
		progress(done, total)
	}
}
