#pragma once

#include "scene/culling/camera_motion.hpp"
#include "scene/passes/painter.hpp"

namespace sheaf::scene {

/// Culls a view's groups with occlusion queries that are read three frames after they are asked, and so never block.
///
/// An answer about the present would be stale by then, and what a gap between two occluders had uncovered would pop
/// in. So the queries are asked against depth drawn from where the camera is expected to be. A group is drawn unless
/// a run of answers, the newest of them fresh, all found it hidden.
class OcclusionQueries {
public:
    static constexpr std::size_t most_a_frame = 1024;

    explicit OcclusionQueries(Content& content) : content_(content) {}

    /// Reads the answers that are due, and returns the groups to draw.
    std::span<const std::uint32_t> choose_groups(const Viewpoint& viewpoint, const Camera& camera);

    /// What `choose_groups` last returned, less the groups that are gone.
    std::span<const std::uint32_t> last_choice();

    /// Asks about the groups in view, against the solid things in `drawn`.
    void ask(Painter& painter, const Viewpoint& viewpoint, std::span<const BucketCommands> drawn, glm::ivec2 size);

private:
    struct GroupState {
        std::uint64_t changed_in = 0;    ///< as `Groups` last said
        std::uint64_t trusted_from = 0;  ///< answers to frames before this one are void
        std::uint64_t answered_for = 0;
        int times_hidden = 0;  ///< in a row
    };
    struct Round {
        std::uint64_t frame = 0;
        std::vector<std::uint32_t> groups;
        std::vector<gl::Query> queries;
    };

    void read_answers(Round& round);
    void list_boxes(Round& round, const Viewpoint& ahead);
    void prepare_depth(glm::ivec2 size);

    Content& content_;
    CameraMotion motion_;
    std::vector<GroupState> states_;
    std::vector<std::uint32_t> in_view_;
    std::vector<std::uint32_t> chosen_;
    std::vector<glm::vec4> corners_;
    std::array<Round, gl::FrameQueue::frames_in_flight + 1> rounds_;
    std::size_t rotation_ = 0;
    gl::Texture depth_;
    gl::Framebuffer framebuffer_;
    LazyProgram boxes_ = LazyProgram::draw("query_box.vert.glsl", {});
};

}  // namespace sheaf::scene
