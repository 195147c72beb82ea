//! Keeping a process small, however many arenas it loads.

use fyrox::gui::font::{BOLD_ITALIC, BUILT_IN_BOLD, BUILT_IN_FONT, BUILT_IN_ITALIC};
use fyrox::resource::texture::{Texture, TextureKind, TexturePixelKind};
use fyrox::scene::skybox::SkyBoxKind;

/// For a process that will never draw, before it loads anything. Every engine holds the same
/// built-in sky and typefaces, 13 MB in all, and this empties them for good.
pub fn never_draw() {
    return_large_blocks();
    for face in SkyBoxKind::built_in_skybox_textures() {
        let kind = TextureKind::Rectangle { width: 1, height: 1 };
        if let Some(dot) = Texture::from_bytes(kind, TexturePixelKind::RGB8, vec![0; 3]) {
            *face.resource.data_ref() = dot;
        }
    }
    for font in [&BUILT_IN_FONT, &BUILT_IN_BOLD, &BUILT_IN_ITALIC, &BOLD_ITALIC] {
        font.resource.data_ref().inner = None;
    }
}

pub use allocator::{give_back, return_large_blocks};

/// glibc keeps what is freed, in a heap for each thread, and loading frees several times what a match
/// needs. One heap for all threads would be smaller, but a tick would then wait for a load.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
mod allocator {
    /// Keeps large blocks out of the heaps, so that they go back as they are freed. Left to itself,
    /// glibc raises this limit to the largest block yet freed, and each load then leaves holes.
    pub fn return_large_blocks() {
        // SAFETY: it takes no pointer, and locks the heap.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10) };
    }

    /// Returns free memory to the system.
    pub fn give_back() {
        // SAFETY: as above.
        unsafe { libc::malloc_trim(0) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod allocator {
    pub fn return_large_blocks() {}

    pub fn give_back() {}
}
