#include "viewer/viewer.hpp"

#include <fmt/core.h>

#include <sheaf/assets/image_file.hpp>
#include <sheaf/core/error.hpp>
#include <sheaf/core/printable.hpp>
#include <sheaf/overlay/overlay.hpp>

#include "subjects/catalog.hpp"
#include "viewer/panels.hpp"

namespace sheaf::app {
namespace {

void flip_on(Key key, const Input& input, bool& setting) {
    if (input.pressed(key)) setting = !setting;
}

void obey_switch_keys(const Input& input, Switches& switches) {
    static_assert(switch_names.size() <= 9, "each switch needs a digit");
    for (int i = 0; i < std::ssize(switch_names); ++i) {
        flip_on(static_cast<Key>(static_cast<int>(Key::digit_1) + i), input, switches.*switch_names[i].second);
    }
    if (input.pressed(Key::digit_0)) switches = switches == Switches::plain() ? Switches() : Switches::plain();
    if (input.pressed(Key::c)) {
        switches.culling_mode =
            culling_names[(static_cast<std::size_t>(switches.culling_mode) + 1) % culling_names.size()].second;
    }
}

/// The options that would set the switches as they are.
std::string as_options(const Switches& switches) {
    if (switches == Switches::plain()) return " --off all";
    std::string options;
    for (const auto& [name, member] : switch_names) {
        if (!(switches.*member)) options += fmt::format("{}{}", options.empty() ? " --off " : ",", name);
    }
    if (switches.culling_mode == Switches().culling_mode) return options;
    return fmt::format("{} --culling {}", options,
                       culling_names[static_cast<std::size_t>(switches.culling_mode)].first);
}

void carry_settings_over(subjects::Subject& old, subjects::Subject& fresh) {
    auto* old_flat = dynamic_cast<subjects::FlatSubject*>(&old);
    if (auto* flat = dynamic_cast<subjects::FlatSubject*>(&fresh); flat && old_flat) {
        flat->pan = old_flat->pan;
        flat->zoom = old_flat->zoom;
    }
    auto* old_scene = dynamic_cast<subjects::SceneSubject*>(&old);
    if (auto* scene = dynamic_cast<subjects::SceneSubject*>(&fresh); scene && old_scene) {
        scene->steered_camera = old_scene->steered_camera;
        scene->view().camera = old_scene->view().camera;
        scene->view().settings = old_scene->view().settings;
        scene->scene().sun() = old_scene->scene().sun();
        if (!old_scene->clips().empty() && old_scene->clip < scene->clips().size()) scene->clip = old_scene->clip;
    }
}

}  // namespace

Viewer::Viewer(SubjectRequest request, const WindowOptions& options) : request_(std::move(request)), window_(options) {
    window_.device().switches() = request_.switches;
    subject_ = subjects::open_subject(request_.name, window_.device(), request_.options);
    reset_camera();
}

void Viewer::run() {
    const Input& input = window_.input();
    while (const std::optional<Frame> frame = window_.next_frame()) {
        if (!input.dropped_files.empty()) reopen(input.dropped_files.front().string());
        const bool own_writes = request_.name == request_.options.world;
        if ((watch_.changed() && !own_writes) || input.pressed(Key::r)) reopen(request_.name);
        obey_window_keys(input);
        obey_switch_keys(input, window_.device().switches());
        obey_scene_keys(input);
        imgui_.update(*frame, input, [this] {
            if (shows_panels_) show_panels(window_.device().switches(), *subject_);
            if (window_.seconds() < notice_until_seconds_) show_notice(notice_);
        });
        if (frame->index() > 0 && !imgui_.has_mouse()) steer_subject(*frame, input);
        update_title();

        constexpr float longest_step_seconds = 0.25F;  // a load or a compile is not time that the subject lived through
        if (!paused_) played_seconds_ += std::min(frame->delta_seconds(), longest_step_seconds);
        subject_->draw(frame->target(), static_cast<int>(played_seconds_ * subjects::frames_per_second));
        if (input.pressed(Key::f12)) save_screenshot();
        draw_interface(frame->target());
    }
    subject_->save();
}

void Viewer::obey_window_keys(const Input& input) {
    if (input.pressed(Key::escape)) window_.close();
    if (input.pressed(Key::f11)) window_.set_fullscreen(!window_.fullscreen());
    if (input.pressed(Key::home)) reset_camera();
    flip_on(Key::space, input, paused_);
    flip_on(Key::f1, input, shows_panels_);
    flip_on(Key::f3, input, shows_overlay_);
}

void Viewer::obey_scene_keys(const Input& input) {
    if (!scene()) return;
    ViewSettings& settings = scene()->view().settings;
    flip_on(Key::f, input, settings.freeze_culling);
    flip_on(Key::b, input, settings.show_bounds);
}

void Viewer::steer_subject(const Frame& frame, const Input& input) {
    if (scene()) steering_.steer(*scene(), input, frame);
    if (flat()) steer(*flat(), input);
    if (const std::string news = subject_->interact(input, frame.target()); !news.empty()) notify(news);
}

void Viewer::draw_interface(const Target& target) {
    if (shows_overlay_) draw_overlay(canvas_);
    imgui_.draw(canvas_);
    canvas_.render(target);
}

void Viewer::reset_camera() {
    if (scene()) scene()->steered_camera.reset();
    if (flat()) fit(*flat(), window_.target());
    window_.set_clear_color(subject_->own_size() ? Color::hex(0x3a3f47) : colors::black);
}

void Viewer::update_title() {
    const Switches& switches = window_.device().switches();
    if (std::exchange(titled_switches_, switches) == switches) return;
    window_.set_title(fmt::format("sheaf view {}{}", printable(request_.name), as_options(switches)));
}

void Viewer::save_screenshot() {
    try {
        std::string name;
        for (int number = 1; name.empty() || std::filesystem::exists(name); ++number)
            name = fmt::format("sheaf-{}.png", number);
        write_png(name, window_.target().read());
        notify("Saved " + name);
    } catch (const std::exception& failure) {
        notify(failure.what());
    }
}

void Viewer::reopen(const std::string& name) {
    std::unique_ptr<subjects::Subject> other;
    try {
        other = subjects::open_subject(name, window_.device(), request_.options);
    } catch (const Error& failure) {
        notify(failure.what());
        return;
    }
    std::swap(subject_, other);
    if (name == request_.name) {
        carry_settings_over(*other, *subject_);
    } else {
        request_.name = name;
        watch_ = FileWatch(name);
        titled_switches_.reset();
        reset_camera();
    }
    notify("Loaded " + name);
}

void Viewer::notify(const std::string& text) {
    constexpr double shown_seconds = 6;
    notice_ = printable(text);
    notice_until_seconds_ = window_.seconds() + shown_seconds;
    fmt::print("{}\n", notice_);
    std::fflush(stdout);
}

}  // namespace sheaf::app
