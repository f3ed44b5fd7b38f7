//! An entry point that lets a library load in builds of Godot that the bindings would panic in.

#![allow(unsafe_code, reason = "Godot calls the entry point, and is called back, through C")]

use std::ffi::{CStr, c_char};
use std::sync::OnceLock;
use std::{mem, ptr};

use godot::sys::{
    self, GDExtensionBool, GDExtensionClassLibraryPtr, GDExtensionConstStringNamePtr,
    GDExtensionInitialization, GDExtensionInt, GDExtensionInterfaceFunctionPtr,
    GDExtensionInterfaceGetProcAddress, GDExtensionMethodBindPtr,
};

const DOUBLE_PRECISION: &CStr =
    c"Gatelap is switched off, because this Godot is built with double \
    precision. Use a single-precision build, such as the official one.";

/// How Godot hands out its functions.
static GET_FUNCTION: OnceLock<GDExtensionInterfaceGetProcAddress> = OnceLock::new();

/// Declares `$name` for the `.gdextension` file, in front of the symbol that `#[gdextension]` made.
#[macro_export]
macro_rules! entry_point {
    ($name:ident, $bindings:ident) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            get_function: godot::sys::GDExtensionInterfaceGetProcAddress,
            library: godot::sys::GDExtensionClassLibraryPtr,
            initialization: *mut godot::sys::GDExtensionInitialization,
        ) -> godot::sys::GDExtensionBool {
            // SAFETY: these are Godot's own arguments.
            unsafe { $crate::load($bindings, get_function, library, initialization) }
        }
    };
}

type EntryPoint = unsafe extern "C" fn(
    GDExtensionInterfaceGetProcAddress,
    GDExtensionClassLibraryPtr,
    *mut GDExtensionInitialization,
) -> GDExtensionBool;

/// Calls the bindings' entry point, unless this Godot cannot run them.
///
/// # Safety
///
/// The other arguments have to be those that Godot passed.
pub unsafe fn load(
    bindings: EntryPoint,
    get_function: GDExtensionInterfaceGetProcAddress,
    library: GDExtensionClassLibraryPtr,
    initialization: *mut GDExtensionInitialization,
) -> GDExtensionBool {
    GET_FUNCTION.get_or_init(|| get_function);
    // SAFETY: Godot's own arguments are passed on, and `find_function` answers as Godot does.
    unsafe {
        if has_double_precision() == Some(true) {
            print_error(DOUBLE_PRECISION);
            return 0;
        }
        bindings(Some(find_function), library, initialization)
    }
}

/// `F` has to be the type that Godot's interface declares for this name.
unsafe fn godots<F>(name: &CStr) -> Option<F> {
    let get_function = GET_FUNCTION.get().copied().flatten();
    // SAFETY: the name ends in a zero, and each of those types is a function pointer.
    unsafe { mem::transmute_copy(&get_function.and_then(|get| get(name.as_ptr()))) }
}

unsafe extern "C" fn find_function(name: *const c_char) -> GDExtensionInterfaceFunctionPtr {
    // SAFETY: the bindings pass a C string, and cast the answer back to the type that it has here.
    unsafe {
        let name = CStr::from_ptr(name);
        if name != c"classdb_get_method_bind" {
            return godots(name);
        }
        let replacement: sys::GDExtensionInterfaceClassdbGetMethodBind = find_method;
        Some(mem::transmute_copy(&replacement))
    }
}

/// The bindings look up every method at load, and their lazy tables cannot be used with threads.
/// A class that this Godot leaves out has no instances, so its methods are never called.
unsafe extern "C" fn find_method(
    class: GDExtensionConstStringNamePtr,
    method: GDExtensionConstStringNamePtr,
    hash: GDExtensionInt,
) -> GDExtensionMethodBindPtr {
    // SAFETY: the bindings' own arguments are passed on.
    unsafe {
        let get_tag =
            godots::<sys::GDExtensionInterfaceClassdbGetClassTag>(c"classdb_get_class_tag");
        if get_tag.is_some_and(|get_tag| get_tag(class).is_null()) {
            return ptr::dangling();
        }
        let find =
            godots::<sys::GDExtensionInterfaceClassdbGetMethodBind>(c"classdb_get_method_bind");
        find.map_or(ptr::null(), |find| find(class, method, hash))
    }
}

/// Has Godot make a zero `Vector2`, and sees how many bytes that fills. The bindings cannot ask,
/// since their variants would already be too small.
unsafe fn has_double_precision() -> Option<bool> {
    let mut words = [u64::MAX; 2];
    // SAFETY: constructor 0 takes no arguments, and there is room for two doubles.
    unsafe {
        let get_constructor = godots::<sys::GDExtensionInterfaceVariantGetPtrConstructor>(
            c"variant_get_ptr_constructor",
        );
        let construct = get_constructor?(sys::GDEXTENSION_VARIANT_TYPE_VECTOR2, 0)?;
        construct(words.as_mut_ptr().cast(), ptr::null());
    }
    Some(words[1] == 0)
}

unsafe fn print_error(message: &CStr) {
    // SAFETY: every text ends in a zero.
    unsafe {
        let print = godots::<sys::GDExtensionInterfacePrintError>(c"print_error");
        if let Some(print) = print {
            print(message.as_ptr(), c"load".as_ptr(), c"".as_ptr(), 0, 1);
        }
    }
}
