#include "watch/layer/driver.hpp"

#include <algorithm>
#include <array>

#include <sheaf/profile/capture.hpp>

#include "watch/layer/lookup.hpp"

/// The real function of this name, past the layer's own hook.
#define REAL(name)                                                     \
    ([] {                                                              \
        static auto* const real = find_real_as<decltype(name)>(#name); \
        return real;                                                   \
    }())

namespace sheaf::watch {
namespace {

std::string text_of(const GLubyte* text) {
    return text ? reinterpret_cast<const char*>(text) : "";
}

int version_number_in(std::string_view version) {
    const std::size_t point = version.find('.');
    return point > 0 && point + 1 < version.size() && point != std::string_view::npos
               ? (version[point - 1] - '0') * 10 + (version[point + 1] - '0')
               : 0;
}

/// Such as "rgba16f", or "r11g11b10f" where the channels differ.
std::string color_format_name(const std::array<GLint, 4>& bits, bool floating) {
    std::string name;
    const auto channels = static_cast<std::size_t>(std::ranges::find(bits, 0) - bits.begin());
    const bool alike = std::all_of(bits.begin(), bits.begin() + channels, [&](GLint each) { return each == bits[0]; });
    for (std::size_t channel = 0; channel < channels; ++channel) {
        name += "rgba"[channel];
        if (!alike || channel + 1 == channels) name += std::to_string(bits.at(channel));
    }
    return floating ? name + 'f' : name;
}

}  // namespace

template <typename Function>
Function* Driver::timer_function(const std::string& name) const {
    return find_real_as<Function>((embedded_ ? name + "EXT" : name).c_str());
}

Driver::Driver()
    : renderer_(text_of(REAL(glGetString)(GL_RENDERER))),
      version_(text_of(REAL(glGetString)(GL_VERSION))),
      embedded_(version_.starts_with("OpenGL ES")),
      version_number_(version_number_in(version_)),
      software_(is_software_renderer(renderer_)) {
    if (version_number_ < 30) return;
    has_timers_ = embedded_ ? has_extension("GL_EXT_disjoint_timer_query") : version_number_ >= 33;
    // Mesa's no-op driver answers these queries with whatever is in memory.
    has_statistics_ = has_timers_ && renderer_ != "NOOP" && has_extension("GL_ARB_pipeline_statistics_query");
    has_query_buffers_ = has_extension("GL_ARB_query_buffer_object");
    generate_queries_ = timer_function<decltype(glGenQueries)>("glGenQueries");
    delete_queries_ = timer_function<decltype(glDeleteQueries)>("glDeleteQueries");
    query_counter_ = timer_function<decltype(glQueryCounter)>("glQueryCounter");
    get_query_result_ = timer_function<decltype(glGetQueryObjecti64v)>("glGetQueryObjecti64v");
}

// NOLINTBEGIN(readability-convert-member-functions-to-static): each needs the context that this object stands for

bool Driver::has_extension(std::string_view name) const {
    for (GLint index = integer(GL_NUM_EXTENSIONS); index-- > 0;) {
        if (text_of(REAL(glGetStringi)(GL_EXTENSIONS, index)) == name) return true;
    }
    return false;
}

GLint Driver::integer(GLenum name) const {
    GLint value = 0;
    REAL(glGetIntegerv)(name, &value);
    return value;
}

GLint Driver::attachment(GLenum point, GLenum property) const {
    GLint value = 0;
    REAL(glGetFramebufferAttachmentParameteriv)(GL_DRAW_FRAMEBUFFER, point, property, &value);
    return value;
}

glm::ivec2 Driver::viewport_extent() const {
    std::array<GLint, 4> viewport{};
    REAL(glGetIntegerv)(GL_VIEWPORT, viewport.data());
    return {viewport[0] + viewport[2], viewport[1] + viewport[3]};
}

GLuint Driver::array_buffer() const {
    return embedded_ || version_number_ >= 15 ? integer(GL_ARRAY_BUFFER_BINDING) : 0;
}

bool Driver::packs_into_buffer() const {
    return version_number_ >= (embedded_ ? 30 : 21) && integer(GL_PIXEL_PACK_BUFFER_BINDING) != 0;
}

TargetDescription Driver::describe_target() const {
    if (version_number_ < (embedded_ ? 20 : 30)) return {};
    TargetDescription target{.framebuffer = static_cast<GLuint>(integer(GL_DRAW_FRAMEBUFFER_BINDING))};
    target.samples = std::max(integer(GL_SAMPLES), 1);
    if (target.framebuffer == 0 || version_number_ < 30) return target;

    const auto color = [this](GLenum property) { return attachment(GL_COLOR_ATTACHMENT0, property); };
    const auto depth = [this](GLenum property) { return attachment(GL_DEPTH_ATTACHMENT, property); };
    if (const GLint kind = color(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE); kind != GL_NONE) {
        if (kind == GL_TEXTURE) target.texture = color(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
        target.format =
            color_format_name({color(GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE), color(GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE),
                               color(GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE), color(GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE)},
                              color(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT);
    } else if (depth(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE) {
        target.format = "depth" + std::to_string(depth(GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE));
    }
    return target;
}

GLuint Driver::new_query() const {
    GLuint query = 0;
    generate_queries_(1, &query);
    return query;
}

GLuint Driver::stamp() const {
    const GLuint query = new_query();
    query_counter_(query, GL_TIMESTAMP);
    if (software_) REAL(glFlush)();  // or every timestamp in one framebuffer's work reads the same
    return query;
}

std::int64_t Driver::now_ns() const {
    GLint64 time = 0;
    REAL(glGetInteger64v)(GL_TIMESTAMP, &time);
    return time;
}

GLsync Driver::fence() const {
    return REAL(glFenceSync)(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

bool Driver::signalled(GLsync fence) const {
    return REAL(glClientWaitSync)(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
}

void Driver::delete_fence(GLsync fence) const {
    REAL(glDeleteSync)(fence);
}

std::int64_t Driver::take_result(GLuint query) const {
    // With a query buffer bound, the result would be written into the program's buffer.
    const GLuint bound = has_query_buffers_ ? integer(GL_QUERY_BUFFER_BINDING) : 0;
    if (bound != 0) REAL(glBindBuffer)(GL_QUERY_BUFFER, 0);
    GLint64 result = 0;
    get_query_result_(query, GL_QUERY_RESULT, &result);
    if (bound != 0) REAL(glBindBuffer)(GL_QUERY_BUFFER, bound);
    delete_queries_(1, &query);
    return result;
}

GLuint Driver::begin_count(GLenum statistic) const {
    if (statistic == GL_SAMPLES_PASSED ? embedded_ : !has_statistics_) return 0;
    GLint active = 0;
    REAL(glGetQueryiv)(statistic, GL_CURRENT_QUERY, &active);
    if (active != 0) return 0;
    const GLuint query = new_query();
    REAL(glBeginQuery)(statistic, query);
    return query;
}

void Driver::end_count(GLenum statistic) const {
    REAL(glEndQuery)(statistic);
}

// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace sheaf::watch
