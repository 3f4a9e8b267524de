package download

import "fmt"

// Kind sorts failures. Its values are the names of huggingface_hub's exceptions.
type Kind string

// The kinds of failure.
const (
	Invalid     Kind = "HFValidationError"
	NoRepo      Kind = "RepositoryNotFoundError"
	Gated       Kind = "GatedRepoError"
	NoRevision  Kind = "RevisionNotFoundError"
	NoFile      Kind = "RemoteEntryNotFoundError"
	NotCached   Kind = "LocalEntryNotFoundError"
	BadStatus   Kind = "HfHubHTTPError"
	BadMetadata Kind = "FileMetadataError"
	// Interrupted is a connection that failed, or a transfer that was cut or damaged.
	Interrupted Kind = "ConnectionError"
)

// Error is a failure that is not the local file system's.
type Error struct {
	Kind    Kind
	Message string
	// Status is the hub's HTTP status, or 0.
	Status int
	Cause  error

	// commit is the one that lacks the file.
	commit string
	// retryAfter is the hub's wish, in seconds.
	retryAfter int
}

func (e *Error) Error() string { return e.Message }
func (e *Error) Unwrap() error { return e.Cause }

func failf(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}
