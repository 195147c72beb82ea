//! What Linux's sound library needs beyond `cpal`. On other systems these functions do nothing.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use library::keep_quiet;

/// Held while a device is opened, since ALSA has one configuration for the whole process.
pub(super) fn lock() -> MutexGuard<'static, ()> {
    static CONFIGURATION: Mutex<()> = Mutex::new(());
    CONFIGURATION.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` while ALSA knows of no device.
///
/// The engine opens a stream of its own along with the window, and has no way to close it. That
/// stream would occupy a card that takes only one, and would spin for good once its device was lost.
pub(crate) fn with_devices_hidden<T>(work: impl FnOnce() -> T) -> T {
    let _guard = lock();
    library::empty_configuration();
    let outcome = work();
    library::reload_configuration();
    outcome
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod library {
    use fyrox::core::log::Log;
    use std::ffi::{c_int, c_void};

    #[link(name = "asound")]
    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: extern "C" fn()) -> c_int;
        fn snd_config_update_ref(top: *mut *mut c_void) -> c_int;
        fn snd_config_delete_compound_members(node: *const c_void) -> c_int;
        fn snd_config_unref(top: *mut c_void);
        fn snd_config_update_free_global() -> c_int;
    }

    /// Stops ALSA from printing on standard error. Its calls still return their errors.
    pub fn keep_quiet() {
        extern "C" fn ignore() {}
        // SAFETY: the real handler is variadic, which stable Rust cannot define. The caller of such
        // a function removes the arguments, so one that reads none can stand in for it.
        unsafe { snd_lib_error_set_handler(ignore) };
    }

    pub fn empty_configuration() {
        Log::info("the engine is kept from the sound device, so it will report that it has none");
        let mut top = std::ptr::null_mut();
        // SAFETY: the tree is used only while a reference to it is held, and the caller's lock keeps
        // the game's other threads from reading it.
        unsafe {
            if snd_config_update_ref(&mut top) >= 0 {
                snd_config_delete_compound_members(top);
                snd_config_unref(top);
            }
        }
    }

    pub fn reload_configuration() {
        // SAFETY: it takes no pointer. The next device that is opened reads the files again.
        unsafe { snd_config_update_free_global() };
    }
}

#[cfg(not(target_os = "linux"))]
mod library {
    pub fn keep_quiet() {}

    pub fn empty_configuration() {}

    pub fn reload_configuration() {}
}
