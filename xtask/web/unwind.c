// What Rust needs to unwind a panic in a web page. Godot's templates are built without C++
// exceptions, so they lack it, and each of our libraries carries its own.

#include <stdint.h>

#define HIDDEN __attribute__((visibility("hidden")))

// The tag that Rust's `catch` instructions name.
__asm__(
    ".tagtype __cpp_exception i32\n"
    ".globl __cpp_exception\n"
    ".hidden __cpp_exception\n"
    "__cpp_exception:\n");

// The start of an exception, as the Itanium ABI lays it out.
struct Exception {
  uint64_t language;
  void (*clean_up)(int reason, struct Exception *exception);
};

enum { FOREIGN_EXCEPTION_CAUGHT = 1 };

HIDDEN int _Unwind_RaiseException(struct Exception *exception) {
  __builtin_wasm_throw(0, exception);
}

HIDDEN void _Unwind_DeleteException(struct Exception *exception) {
  if (exception->clean_up) {
    exception->clean_up(FOREIGN_EXCEPTION_CAUGHT, exception);
  }
}
