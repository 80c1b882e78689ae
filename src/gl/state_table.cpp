#include <algorithm>
#include <utility>

#include "gl/call.hpp"
#include "gl/state_cache.hpp"

namespace sheaf::gl {
namespace {

template <typename Parameter>
Parameter as(StateWord word) {
    if constexpr (std::is_floating_point_v<Parameter>) return static_cast<Parameter>(word.value);
    return static_cast<Parameter>(static_cast<std::int64_t>(word.value));  // a mask may have been read as -1
}

/// Calls `function` with the `leading` arguments, then as many words of `value` as it takes.
template <typename... Parameters, typename... Leading>
void spread(void (*function)(Parameters...), const StateValue& value, Leading... leading) {
    std::array<StateWord, std::tuple_size_v<StateValue> + 1> words{StateWord(leading)...};
    std::ranges::copy(value, words.begin() + sizeof...(Leading));
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        call(function, as<Parameters>(words[Index])...);
    }(std::index_sequence_for<Parameters...>());
}

template <auto& Function>
void plain(GLenum /*key*/, GLuint /*unit*/, const StateValue& value) {
    spread(Function, value);
}

template <auto& Function>
void keyed(GLenum key, GLuint /*unit*/, const StateValue& value) {
    spread(Function, value, key);
}

template <auto& Function>
void numbered(GLenum /*key*/, GLuint unit, const StateValue& value) {
    spread(Function, value, unit);
}

void toggle(GLenum key, GLuint unit, const StateValue& value) {
    call(value[0] == 0 ? glDisable : glEnable, key + unit);
}

/// Leaves the host's other draw buffers and viewports alone.
void toggle_first(GLenum key, GLuint /*unit*/, const StateValue& value) {
    call(value[0] == 0 ? glDisablei : glEnablei, key, 0);
}

/// The multi-bind calls, unlike `glBindBufferRange`, leave the general binding point alone.
void bind_range(GLenum key, GLuint unit, const StateValue& value) {
    const auto buffer = as<GLuint>(value[0]);
    const auto offset = as<GLintptr>(value[1]);
    const auto size = as<GLsizeiptr>(value[2]);
    if (size == 0) {
        call(glBindBuffersBase, key, unit, 1, &buffer);
    } else {
        call(glBindBuffersRange, key, unit, 1, &buffer, &offset, &size);
    }
}

void bind_texture(GLenum key, GLuint unit, const StateValue& value) {
    if (value[0] != 0) {
        call(glBindTextureUnit, unit, as<GLuint>(value[0]));
        return;
    }
    // Binding 0 that way would also unbind the host's textures of every other kind.
    const GLint active = get_integer(GL_ACTIVE_TEXTURE);
    call(glActiveTexture, GL_TEXTURE0 + unit);
    call(glBindTexture, key, 0);
    call(glActiveTexture, active);
}

struct Access {
    void (*write)(GLenum key, GLuint unit, const StateValue& value) = nullptr;
    GLenum key = 0;
    /// What `glGet` calls each word; a name with several values stands alone.
    std::array<GLenum, 6> queries{};
};

constexpr Access capability(GLenum name) {
    return {toggle, name, {name}};
}

constexpr Access pixel_store(GLenum name) {
    return {keyed<glPixelStorei>, name, {name}};
}

constexpr Access access_to(State state) {
    // clang-format off
    switch (state) {
        using enum State;
        case blend: return {toggle_first, GL_BLEND, {GL_BLEND}};
        case scissor_test: return {toggle_first, GL_SCISSOR_TEST, {GL_SCISSOR_TEST}};
        case cull_face: return capability(GL_CULL_FACE);
        case depth_test: return capability(GL_DEPTH_TEST);
        case depth_clamp: return capability(GL_DEPTH_CLAMP);
        case stencil_test: return capability(GL_STENCIL_TEST);
        case polygon_offset_fill: return capability(GL_POLYGON_OFFSET_FILL);
        case fixed_restart: return capability(GL_PRIMITIVE_RESTART_FIXED_INDEX);
        case alpha_to_coverage: return capability(GL_SAMPLE_ALPHA_TO_COVERAGE);
        case alpha_to_one: return capability(GL_SAMPLE_ALPHA_TO_ONE);
        case sample_coverage: return capability(GL_SAMPLE_COVERAGE);
        case sample_mask: return capability(GL_SAMPLE_MASK);
        case sample_shading: return capability(GL_SAMPLE_SHADING);
        case multisample: return capability(GL_MULTISAMPLE);
        case logic_op: return capability(GL_COLOR_LOGIC_OP);
        case dither: return capability(GL_DITHER);
        case rasterizer_discard: return capability(GL_RASTERIZER_DISCARD);
        case primitive_restart: return capability(GL_PRIMITIVE_RESTART);
        case framebuffer_srgb: return capability(GL_FRAMEBUFFER_SRGB);
        case line_smooth: return capability(GL_LINE_SMOOTH);
        case polygon_smooth: return capability(GL_POLYGON_SMOOTH);
        case program_point_size: return capability(GL_PROGRAM_POINT_SIZE);
        case seamless_cube_maps: return capability(GL_TEXTURE_CUBE_MAP_SEAMLESS);
        case clip_distance: return capability(GL_CLIP_DISTANCE0);
        case alpha_test: return capability(GL_ALPHA_TEST);
        case polygon_stipple: return capability(GL_POLYGON_STIPPLE);
        case line_stipple: return capability(GL_LINE_STIPPLE);

        case viewport: return {numbered<glViewportIndexedf>, 0, {GL_VIEWPORT}};
        case scissor: return {numbered<glScissorIndexed>, 0, {GL_SCISSOR_BOX}};
        case depth_range: return {numbered<glDepthRangeIndexed>, 0, {GL_DEPTH_RANGE}};
        case clip_control: return {plain<glClipControl>, 0, {GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE}};
        case blend_function: return {numbered<glBlendFuncSeparatei>, 0, {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA}};
        case blend_equation: return {numbered<glBlendEquationSeparatei>, 0, {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA}};
        case color_mask: return {numbered<glColorMaski>, 0, {GL_COLOR_WRITEMASK}};
        case depth_function: return {plain<glDepthFunc>, 0, {GL_DEPTH_FUNC}};
        case depth_mask: return {plain<glDepthMask>, 0, {GL_DEPTH_WRITEMASK}};
        case culled_side: return {plain<glCullFace>, 0, {GL_CULL_FACE_MODE}};
        case front_face: return {plain<glFrontFace>, 0, {GL_FRONT_FACE}};
        case polygon_mode: return {keyed<glPolygonMode>, GL_FRONT_AND_BACK, {GL_POLYGON_MODE}};
        case polygon_offset: return {plain<glPolygonOffset>, 0, {GL_POLYGON_OFFSET_FACTOR, GL_POLYGON_OFFSET_UNITS}};
        case line_width: return {plain<glLineWidth>, 0, {GL_LINE_WIDTH}};
        case provoking_vertex: return {plain<glProvokingVertex>, 0, {GL_PROVOKING_VERTEX}};
        case front_stencil_function: return {keyed<glStencilFuncSeparate>, GL_FRONT, {GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK}};
        case back_stencil_function: return {keyed<glStencilFuncSeparate>, GL_BACK, {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK}};
        case front_stencil_action: return {keyed<glStencilOpSeparate>, GL_FRONT, {GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS}};
        case back_stencil_action: return {keyed<glStencilOpSeparate>, GL_BACK, {GL_STENCIL_BACK_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS}};
        case front_stencil_mask: return {keyed<glStencilMaskSeparate>, GL_FRONT, {GL_STENCIL_WRITEMASK}};
        case back_stencil_mask: return {keyed<glStencilMaskSeparate>, GL_BACK, {GL_STENCIL_BACK_WRITEMASK}};

        case unpack_alignment: return pixel_store(GL_UNPACK_ALIGNMENT);
        case unpack_row_length: return pixel_store(GL_UNPACK_ROW_LENGTH);
        case unpack_image_height: return pixel_store(GL_UNPACK_IMAGE_HEIGHT);
        case unpack_skip_pixels: return pixel_store(GL_UNPACK_SKIP_PIXELS);
        case unpack_skip_rows: return pixel_store(GL_UNPACK_SKIP_ROWS);
        case unpack_skip_images: return pixel_store(GL_UNPACK_SKIP_IMAGES);
        case unpack_swap_bytes: return pixel_store(GL_UNPACK_SWAP_BYTES);
        case pack_alignment: return pixel_store(GL_PACK_ALIGNMENT);
        case pack_row_length: return pixel_store(GL_PACK_ROW_LENGTH);
        case pack_image_height: return pixel_store(GL_PACK_IMAGE_HEIGHT);
        case pack_skip_pixels: return pixel_store(GL_PACK_SKIP_PIXELS);
        case pack_skip_rows: return pixel_store(GL_PACK_SKIP_ROWS);
        case pack_skip_images: return pixel_store(GL_PACK_SKIP_IMAGES);
        case pack_swap_bytes: return pixel_store(GL_PACK_SWAP_BYTES);

        case program: return {plain<glUseProgram>, 0, {GL_CURRENT_PROGRAM}};
        case vertex_array: return {plain<glBindVertexArray>, 0, {GL_VERTEX_ARRAY_BINDING}};
        case draw_framebuffer: return {keyed<glBindFramebuffer>, GL_DRAW_FRAMEBUFFER, {GL_DRAW_FRAMEBUFFER_BINDING}};
        case unpack_buffer: return {keyed<glBindBuffer>, GL_PIXEL_UNPACK_BUFFER, {GL_PIXEL_UNPACK_BUFFER_BINDING}};
        case pack_buffer: return {keyed<glBindBuffer>, GL_PIXEL_PACK_BUFFER, {GL_PIXEL_PACK_BUFFER_BINDING}};
        case query_buffer: return {keyed<glBindBuffer>, GL_QUERY_BUFFER, {GL_QUERY_BUFFER_BINDING}};
        case draw_indirect_buffer: return {keyed<glBindBuffer>, GL_DRAW_INDIRECT_BUFFER, {GL_DRAW_INDIRECT_BUFFER_BINDING}};
        case dispatch_indirect_buffer: return {keyed<glBindBuffer>, GL_DISPATCH_INDIRECT_BUFFER, {GL_DISPATCH_INDIRECT_BUFFER_BINDING}};
        case parameter_buffer: return {keyed<glBindBuffer>, GL_PARAMETER_BUFFER_ARB, {GL_PARAMETER_BUFFER_BINDING_ARB}};

        case flat_texture: return {bind_texture, GL_TEXTURE_2D, {GL_TEXTURE_BINDING_2D}};
        case array_texture: return {bind_texture, GL_TEXTURE_2D_ARRAY, {GL_TEXTURE_BINDING_2D_ARRAY}};
        case cube_texture: return {bind_texture, GL_TEXTURE_CUBE_MAP, {GL_TEXTURE_BINDING_CUBE_MAP}};
        case multisample_texture: return {bind_texture, GL_TEXTURE_2D_MULTISAMPLE, {GL_TEXTURE_BINDING_2D_MULTISAMPLE}};
        case sampler: return {numbered<glBindSampler>, 0, {GL_SAMPLER_BINDING}};
        case image: return {numbered<glBindImageTexture>, 0, {GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL, GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT}};
        case uniform_buffer: return {bind_range, GL_UNIFORM_BUFFER, {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}};
        case storage_buffer: return {bind_range, GL_SHADER_STORAGE_BUFFER, {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE}};
        case count: break;
    }
    // clang-format on
    return {};
}

constexpr auto access_table = [] {
    std::array<Access, static_cast<std::size_t>(State::count)> table;
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = access_to(static_cast<State>(i));
    return table;
}();

}  // namespace

StateValue read_state(State state, std::uint32_t unit) {
    const auto& queries = access_table[static_cast<std::size_t>(state)].queries;
    std::array<GLdouble, std::tuple_size_v<StateValue>> words{};
    for (std::size_t i = 0; i < queries.size() && queries[i] != 0; ++i) {
        if (state >= State::flat_texture) {
            GLint64 word = 0;
            call(glGetInteger64i_v, queries[i], unit, &word);
            words[i] = static_cast<GLdouble>(word);
        } else {
            call(glGetDoublev, queries[i] + unit, &words[i]);
        }
    }
    StateValue value;
    std::ranges::copy(words, value.begin());
    return value;
}

void write_state(State state, std::uint32_t unit, const StateValue& value) {
    const Access& access = access_table[static_cast<std::size_t>(state)];
    access.write(access.key, unit, value);
}

}  // namespace sheaf::gl
