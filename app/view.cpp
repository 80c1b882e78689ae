#include "viewer/viewer.hpp"

namespace sheaf::app {
namespace {

class ViewCommand final : public Command {
    void declare(Arguments& arguments) override {
        request_.declare(arguments);
        arguments.option({"--world", "FILE", "Keep edits to voxels in this saved world"}, request_.options.world);
        arguments.flag("--no-vsync", "Draw as fast as the GPU can", no_vsync_);
    }

    ExitStatus run() override {
        request_.options.interactive = true;
        Viewer(request_, {.size = request_.size.value_or(SubjectRequest::default_size), .vsync = !no_vsync_}).run();
        return ExitStatus::done;
    }

    SubjectRequest request_;
    bool no_vsync_ = false;
};

const AddCommand view_command({
    .name = "view",
    .about = "Show a subject in a window, and reload it when its file changes; the panel lists the keys",
    .examples = {"sheaf view demo:city", "sheaf view fox.glb --clip Run --environment sky.hdr"},
    .takes_subject = true,
    .make = std::make_unique<ViewCommand>,
});

}  // namespace
}  // namespace sheaf::app
