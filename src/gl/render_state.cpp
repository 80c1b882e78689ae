#include "gl/render_state.hpp"

#include "gl/call.hpp"
#include "gl/context.hpp"

namespace sheaf::gl {
namespace {

GLenum function_of(Compare compare) {
    static constexpr std::array<GLenum, 7> functions{GL_ALWAYS, GL_EQUAL, GL_NOTEQUAL, GL_GREATER,
                                                     GL_GEQUAL, GL_LESS,  GL_LEQUAL};
    return functions[static_cast<std::size_t>(compare)];
}

/// The factors of the source's and destination's colour, then of their alpha.
StateValue factors_of(Blend blend) {
    switch (blend) {
        case Blend::add: return {GL_ONE, GL_ONE, GL_ONE, GL_ONE};
        case Blend::subtract: return {GL_ONE, GL_ONE, GL_ZERO, GL_ONE};
        case Blend::multiply: return {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE};
        case Blend::screen: return {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
        case Blend::erase: return {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA};
        default: return {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
    }
}

}  // namespace

void Commands::set(const RenderState& state) {
    if (render_state_epoch_ != state_.epoch()) {
        set_baseline();
    } else if (state == render_state_ && state_.enabled()) {
        return;
    }
    render_state_ = state;
    render_state_epoch_ = state_.epoch();

    set_blend(state.blend);
    state_.set(State::color_mask, {state.write_color, state.write_color, state.write_color, state.write_color});

    const bool uses_depth = state.depth_test != Compare::always || state.write_depth;
    state_.set(State::depth_test, {uses_depth});
    state_.set(State::depth_clamp, {state.clamp_depth});
    if (uses_depth) {
        state_.set(State::depth_function, {function_of(state.depth_test)});
        state_.set(State::depth_mask, {state.write_depth});
    }

    const bool offsets_depth = state.depth_offset != glm::vec2(0);
    state_.set(State::polygon_offset_fill, {offsets_depth});
    if (offsets_depth) state_.set(State::polygon_offset, {state.depth_offset.x, state.depth_offset.y});

    state_.set(State::cull_face, {state.cull != Cull::none});
    if (state.cull != Cull::none) state_.set(State::culled_side, {state.cull == Cull::clockwise ? GL_BACK : GL_FRONT});

    state_.set(State::fixed_restart, {state.restart_strips});
    state_.set(State::scissor_test, {state.scissor.has_value()});
    if (state.scissor) {
        const auto [at, size] = *state.scissor;
        state_.set(State::scissor, {at.x, at.y, size.x, size.y});
    }
}

void Commands::set_blend(Blend blend) {
    state_.set(State::blend, {blend != Blend::replace});
    if (blend == Blend::replace) return;
    state_.set(State::blend_function, factors_of(blend));
    state_.set(State::blend_equation, {blend == Blend::subtract ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD, GL_FUNC_ADD});
}

/// The state that every draw of Sheaf's has in common.
void Commands::set_baseline() {
    using enum State;
    for (const State off :
         {stencil_test, alpha_to_coverage, alpha_to_one, sample_coverage, sample_mask, sample_shading, logic_op, dither,
          rasterizer_discard, primitive_restart, framebuffer_srgb, line_smooth, polygon_smooth}) {
        state_.set(off, {false});
    }
    if (context_.limits().compatibility_profile) {
        for (const State off : {alpha_test, polygon_stipple, line_stipple}) state_.set(off, {false});
    }
    for (std::uint32_t plane = 0; plane < 8; ++plane) state_.set(clip_distance, {false}, plane);
    for (const State on : {multisample, program_point_size, seamless_cube_maps}) state_.set(on, {true});
    state_.set(clip_control, {GL_UPPER_LEFT, GL_ZERO_TO_ONE});
    state_.set(depth_range, {0, 1});
    state_.set(front_face, {GL_CCW});
    state_.set(polygon_mode, {GL_FILL, GL_FILL});
    state_.set(line_width, {1});
    state_.set(provoking_vertex, {GL_LAST_VERTEX_CONVENTION});
}

}  // namespace sheaf::gl
