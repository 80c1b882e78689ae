#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include <sheaf/profile/frame_profile.hpp>

#include "watch/layer/driver.hpp"
#include "watch/layer/names.hpp"

namespace sheaf::watch {

/// Whether the program has ever begun an occlusion query.
inline constinit std::atomic<bool> program_counts_samples = false;

/// Divides one frame of one context into passes, and measures each with queries that are read only once they are done.
/// Everything but the destructor needs that context to be current.
class PassRecorder {
public:
    PassRecorder(std::shared_ptr<const Driver> driver, Names& names);

    /// Comes before each draw, clear, blit or dispatch, and begins a pass if none is open.
    void before_work();

    /// `textures` are those bound to each unit.
    void count_draw(std::uint64_t vertices, std::span<const GLuint> textures);
    void add_time_in_calls(double ms);
    void set_viewport(glm::ivec2 extent) { viewport_ = extent; }

    /// Comes before the target changes.
    void end_pass();
    void before_bind(GLuint framebuffer);
    /// Comes before the program begins to count a statistic, which only one query at a time can do.
    void before_query(GLenum statistic);
    /// Comes before a call that may wait for the GPU.
    void before_wait();
    void push_group(std::string_view name);
    void pop_group();

    std::size_t pass_count() const { return passes_.size(); }

    void end_frame();

    /// If the GPU has finished the frame, puts its passes and GPU time in `frame` and returns true.
    bool collect(FrameProfile& frame);

private:
    struct Pass {
        PassTime time;
        GLuint framebuffer = 0;
        GLuint texture = 0;
        std::array<GLuint, 4> read_textures{};
        double calls_ms = 0;
        std::int64_t submitted_ns = 0;
        GLenum fragment_statistic = 0;
        int samples = 1;  ///< of that statistic, for each fragment
        // Queries; 0 where there is none.
        GLuint begin = 0;
        GLuint end = 0;
        GLuint vertices = 0;
        GLuint fragments = 0;
    };

    void note_read(GLuint texture);
    void group_changed();

    std::shared_ptr<const Driver> driver_;
    Names& names_;
    std::vector<Pass> passes_;
    std::vector<const char*> groups_;
    glm::ivec2 viewport_;
    bool open_ = false;
    GLsync fence_ = nullptr;
};

}  // namespace sheaf::watch
