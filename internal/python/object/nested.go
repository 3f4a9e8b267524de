package object

// RecordNested attaches a recorder within a recording, until the function that it returns is called.
// To that recorder the values that the outer recording has made are old too: see [Thread.BornIn].
func (t *Thread) RecordNested(recorder Recorder) (restore func()) {
	outer, epoch := t.Recorder, t.epoch
	t.Record(recorder)
	return func() { t.Recorder, t.epoch = outer, epoch }
}

// BornIn reports whether v was made during the recording in which [Thread.Born] gave header.
func (*Thread) BornIn(v Mutable, header Header) bool { return v.Stamp().birth == header.birth }
