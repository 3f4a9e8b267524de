package stdlib

import (
	"syscall"

	"github.com/magneto/magneto/internal/python/object"
)

var errnoModule = &object.ModuleDef{Name: "errno", Init: func(t *thread, module *object.Module) error {
	codes := object.NewDict(t)
	module.Define(t, members{"errorcode": codes})
	for _, entry := range errorNumbers {
		module.Dict().SetStr(t, entry.name, object.Int(entry.number))
		if err := codes.Set(t, object.Int(entry.number), object.NewStr(entry.name)); err != nil {
			return err
		}
	}
	return nil
}}

var errorNumbers = []struct {
	name   string
	number syscall.Errno
}{
	{"EPERM", syscall.EPERM}, {"ENOENT", syscall.ENOENT}, {"ESRCH", syscall.ESRCH},
	{"EINTR", syscall.EINTR}, {"EIO", syscall.EIO}, {"EBADF", syscall.EBADF},
	{"ECHILD", syscall.ECHILD}, {"EAGAIN", syscall.EAGAIN}, {"ENOMEM", syscall.ENOMEM},
	{"EACCES", syscall.EACCES}, {"EBUSY", syscall.EBUSY}, {"EEXIST", syscall.EEXIST},
	{"EXDEV", syscall.EXDEV}, {"ENOTDIR", syscall.ENOTDIR}, {"EISDIR", syscall.EISDIR},
	{"EINVAL", syscall.EINVAL}, {"EMFILE", syscall.EMFILE}, {"ENOTTY", syscall.ENOTTY},
	{"EFBIG", syscall.EFBIG}, {"ENOSPC", syscall.ENOSPC}, {"ESPIPE", syscall.ESPIPE},
	{"EROFS", syscall.EROFS}, {"EPIPE", syscall.EPIPE}, {"EDOM", syscall.EDOM},
	{"ERANGE", syscall.ERANGE}, {"ENAMETOOLONG", syscall.ENAMETOOLONG}, {"ENOSYS", syscall.ENOSYS},
	{"ENOTEMPTY", syscall.ENOTEMPTY}, {"ELOOP", syscall.ELOOP}, {"ENOTSUP", syscall.ENOTSUP},
	{"EALREADY", syscall.EALREADY}, {"EINPROGRESS", syscall.EINPROGRESS}, {"ESHUTDOWN", syscall.ESHUTDOWN},
	{"EWOULDBLOCK", syscall.EWOULDBLOCK}, {"ECONNABORTED", syscall.ECONNABORTED}, {"ENOTSOCK", syscall.ENOTSOCK},
	{"ECONNRESET", syscall.ECONNRESET}, {"ETIMEDOUT", syscall.ETIMEDOUT}, {"ECONNREFUSED", syscall.ECONNREFUSED},
}
