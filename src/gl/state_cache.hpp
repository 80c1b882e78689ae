#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <sheaf/gl/gl_changes.hpp>
#include <sheaf/profile/frame_profile.hpp>

namespace sheaf::gl {

/// Every piece of context state that Sheaf sets. The table in state_table.cpp says how each is read and written.
enum class State : std::uint8_t {
    // clang-format off
    // Switches.
    blend, scissor_test, cull_face, depth_test, depth_clamp, stencil_test, polygon_offset_fill, fixed_restart,
    alpha_to_coverage, alpha_to_one, sample_coverage, sample_mask, sample_shading, multisample, logic_op, dither,
    rasterizer_discard, primitive_restart, framebuffer_srgb, line_smooth, polygon_smooth, program_point_size,
    seamless_cube_maps, clip_distance, alpha_test, polygon_stipple, line_stipple,
    // Values.
    viewport, scissor, depth_range, clip_control, blend_function, blend_equation, color_mask, depth_function,
    depth_mask, culled_side, front_face, polygon_mode, polygon_offset, line_width, provoking_vertex,
    front_stencil_function, back_stencil_function, front_stencil_action, back_stencil_action, front_stencil_mask,
    back_stencil_mask,
    // Pixel layout.
    unpack_alignment, unpack_row_length, unpack_image_height, unpack_skip_pixels, unpack_skip_rows, unpack_skip_images,
    unpack_swap_bytes, pack_alignment, pack_row_length, pack_image_height, pack_skip_pixels, pack_skip_rows,
    pack_skip_images, pack_swap_bytes,
    // Bindings.
    program, vertex_array, draw_framebuffer, unpack_buffer, pack_buffer, query_buffer, draw_indirect_buffer,
    dispatch_indirect_buffer, parameter_buffer,
    // Bindings to numbered units. The textures are in the order of `TextureKind`.
    flat_texture, array_texture, cube_texture, multisample_texture, sampler, image, uniform_buffer, storage_buffer,
    count
    // clang-format on
};

/// One argument of a GL call that sets state. A double holds every enum, name, offset and float exactly.
struct StateWord {
    StateWord() = default;
    template <typename Number>
        requires std::is_arithmetic_v<Number>
    constexpr StateWord(Number number) : value(static_cast<double>(number)) {}  // NOLINT(google-explicit-constructor)

    friend bool operator==(StateWord, StateWord) = default;

    double value = 0;
};

using StateValue = std::array<StateWord, 6>;

StateValue read_state(State state, std::uint32_t unit);
void write_state(State state, std::uint32_t unit, const StateValue& value);

/// The member of `GlChanges` that covers a piece of state.
struct StateKind {
    std::string_view name;
    bool GlChanges::* changed;
};
StateKind kind_of(State state);

/// The value of one piece of state.
struct StateSetting {
    State state;
    std::uint32_t unit;
    StateValue value;
};

/// Drops calls that would change nothing. In a host's context it also notes what each first change replaced.
class StateCache {
public:
    static constexpr std::uint32_t units = 16;

    /// While `enabled` is false no call is dropped. `guest` says that the context is someone else's.
    StateCache(const bool& enabled, bool guest);

    void set(State state, const StateValue& value, std::uint32_t unit = 0) {
        Slot& slot = slots_[unit * static_cast<std::size_t>(State::count) + static_cast<std::size_t>(state)];
        if (slot.epoch != epoch_ || slot.value != value || !enabled_) change(slot, state, value, unit);
    }

    bool enabled() const { return enabled_; }

    /// Changes whenever the cache stops trusting what it knew.
    std::uint64_t epoch() const { return epoch_; }

    /// Forgets the current values, after something else may have changed them.
    void distrust() { ++epoch_; }
    void distrust(GlChanges changes);

    /// Replaces the contents of `settings` with all that is known.
    void list_known(std::vector<StateSetting>& settings) const;

    /// Puts back what the host had, if there is one, and forgets it.
    void let_go();

    /// Counts the calls since the last time into `submission`, if there is one.
    void charge_writes(std::optional<Submission>& submission);

private:
    struct Slot {
        StateValue value{};
        std::uint64_t epoch = 0;
        bool replaced = false;
    };
    struct Replaced {
        State state;
        std::uint32_t unit;
        StateValue value;
        Slot* slot;
    };

    void change(Slot& slot, State state, const StateValue& value, std::uint32_t unit);

    const bool& enabled_;
    bool guest_;
    std::uint64_t epoch_ = 1;
    std::uint64_t writes_ = 0;
    std::uint64_t needless_writes_ = 0;
    std::vector<Slot> slots_;
    std::vector<Replaced> replaced_;
};

}  // namespace sheaf::gl
