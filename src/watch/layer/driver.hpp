#pragma once

#include <string>

#include <glm/vec2.hpp>

#include "watch/layer/opengl.hpp"

namespace sheaf::watch {

/// What a framebuffer draws into.
struct TargetDescription {
    GLuint framebuffer = 0;
    /// Its first colour texture, or 0.
    GLuint texture = 0;
    /// Empty for a window.
    std::string format{};
    int samples = 1;
};

/// The layer's own use of the current context. It makes no call that the context lacks, so it raises no GL error.
class Driver {
public:
    Driver();

    const std::string& renderer() const { return renderer_; }
    const std::string& version() const { return version_; }
    bool software() const { return software_; }
    bool has_timers() const { return has_timers_; }

    /// How far the viewport reaches from the origin.
    glm::ivec2 viewport_extent() const;
    GLuint array_buffer() const;
    bool packs_into_buffer() const;
    TargetDescription describe_target() const;

    // Only where `has_timers`.

    GLuint stamp() const;
    /// The time on the clock of `stamp` at which commands now reach the driver.
    std::int64_t now_ns() const;
    GLsync fence() const;
    bool signalled(GLsync fence) const;
    void delete_fence(GLsync fence) const;
    /// Reads a query that is known to be done, and deletes it.
    std::int64_t take_result(GLuint query) const;

    /// Returns 0 if the context cannot count that, or the program is counting that itself.
    GLuint begin_count(GLenum statistic) const;
    void end_count(GLenum statistic) const;

private:
    GLint integer(GLenum name) const;
    GLint attachment(GLenum point, GLenum property) const;
    bool has_extension(std::string_view name) const;
    GLuint new_query() const;

    /// The real function behind `name`; GLES has the timer functions only with a suffix.
    template <typename Function>
    Function* timer_function(const std::string& name) const;

    std::string renderer_;
    std::string version_;
    bool embedded_ = false;
    int version_number_ = 0;  ///< 45 for 4.5
    bool software_ = false;
    bool has_timers_ = false;
    bool has_statistics_ = false;
    bool has_query_buffers_ = false;

    PFNGLGENQUERIESPROC generate_queries_ = nullptr;
    PFNGLDELETEQUERIESPROC delete_queries_ = nullptr;
    PFNGLQUERYCOUNTERPROC query_counter_ = nullptr;
    PFNGLGETQUERYOBJECTI64VPROC get_query_result_ = nullptr;
};

}  // namespace sheaf::watch
