// Shows the glTF file that is named on the command line, turning, or a sphere if there is none.

#include <iostream>

#include <sheaf/sheaf.hpp>

int main(int argc, char** argv) try {
    sheaf::Window window({.title = "Model"});
    sheaf::Scene scene(window.device());

    const sheaf::Model model =
        argc > 1 ? scene.load(sheaf::read_gltf(argv[1]))
                 : scene.load(sheaf::sphere_mesh(), {.color = sheaf::colors::orange, .roughness = 0.3F});
    const sheaf::Object object = scene.add(model);

    sheaf::View view(sheaf::Camera::framing(scene.bounds(model), 16.0F / 9));
    while (auto frame = window.next_frame()) {
        scene.move(object, {.rotation = sheaf::turn(static_cast<float>(window.seconds()))});
        scene.render(frame->target(), view);
    }
} catch (const sheaf::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
