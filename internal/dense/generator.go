package dense

// Generator is a stream of random numbers. Copying the value saves its state.
type Generator struct{}
