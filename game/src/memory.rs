//! Keeping a dedicated server or a headless client small.

use fyrox::gui::font::{BOLD_ITALIC, BUILT_IN_BOLD, BUILT_IN_FONT, BUILT_IN_ITALIC};
use fyrox::resource::texture::{Texture, TextureKind, TexturePixelKind};
use fyrox::scene::skybox::SkyBoxKind;

/// For a process that will never draw, before it loads anything. Every engine holds the same
/// built-in sky and typefaces, 13 MB in all, and this empties them for good.
pub fn never_draw() {
    allocator::keep_little();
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

pub(crate) use allocator::give_back;

/// glibc keeps what is freed, in a heap for each thread. Loading frees several times what a match needs.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
mod allocator {
    /// One heap for all threads, and none of it for large blocks, which go back as they are freed.
    pub fn keep_little() {
        for (setting, value) in [(libc::M_ARENA_MAX, 1), (libc::M_MMAP_THRESHOLD, 128 << 10)] {
            // SAFETY: it takes no pointer, and locks the heap.
            unsafe { libc::mallopt(setting, value) };
        }
    }

    /// Returns free memory to the system.
    pub fn give_back() {
        // SAFETY: as above.
        unsafe { libc::malloc_trim(0) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod allocator {
    pub fn keep_little() {}

    pub fn give_back() {}
}
