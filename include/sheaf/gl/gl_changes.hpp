#pragma once

namespace sheaf {

/// The kinds of state that a program's own OpenGL leaves changed. Sheaf sets those again, and trusts the rest.
/// A device with a `DriverLog` checks that nothing else changed, and tells the log if it did.
struct GlChanges {
    /// The current program and vertex array.
    bool program = false;
    /// What is bound to texture, sampler and image units.
    bool textures = false;
    /// Bound uniform, storage, indirect, query and pixel buffers. `GL_ARRAY_BUFFER` is always free to change.
    bool buffers = false;
    /// Whether and how colours blend, and the colour mask.
    bool blending = false;
    /// The depth test, its function and its mask.
    bool depth = false;
    /// Anything else, such as the framebuffer, viewport, scissor, culling, stencil or pixel layout.
    bool other = false;

    static constexpr GlChanges all() { return {true, true, true, true, true, true}; }
};

}  // namespace sheaf
