#include <sheaf/canvas/canvas.hpp>

#include "2d/stage.hpp"

namespace sheaf::bench {
namespace {

class SheafStage final : public SheafContender {
public:
    SheafStage(const Setup& setup, MakeStage make_stage, const Switches& switches = {})
        : SheafContender(setup), stage_(make_stage(setup)) {
        device().switches() = switches;
        std::vector<Texture> wholes;
        wholes.reserve(stage_.images.size());
        for (const Image& image : stage_.images) {
            wholes.push_back(device().load(image, {stage_.smooth ? Filter::linear : Filter::nearest}));
        }
        for (const auto& [image, rect] : stage_.pictures) textures_.push_back(device().part(wholes[image], {rect}));
    }

private:
    void prepare(int frame) override { stage_.advance(frame); }

    void draw(const Target& target, int /*frame*/) override {
        if (textures_.empty()) {
            for (const Item& item : stage_.items) canvas_.quad(item.position, glm::vec2(quad_side), item.color);
        } else if (stage_.turns) {
            for (const Item& item : stage_.items) {
                canvas_.sprite(textures_[item.picture], item.position, {.turn = item.turn, .origin = centered});
            }
        } else {
            for (const Item& item : stage_.items) canvas_.sprite(textures_[item.picture], item.position);
        }
        canvas_.render(target);
    }

    Stage stage_;
    Canvas canvas_{device()};
    std::vector<Texture> textures_;
};

class SheafLabels final : public SheafContender {
public:
    explicit SheafLabels(const Setup& setup) : SheafContender(setup), labels_(setup) {}

private:
    void prepare(int frame) override { labels_.advance(frame); }

    void draw(const Target& target, int /*frame*/) override {
        for (const Labels::Label& label : labels_.all()) {
            canvas_.text(label.text, label.position, {.size = Labels::font_size, .color = label.color});
        }
        canvas_.render(target);
    }

    Labels labels_;
    Canvas canvas_{device()};
};

const AddWorkload quads_workload({"quads", "10,000 coloured 8 px quads"});
const AddWorkload sprites_workload({"sprites", "100,000 turning 16 px translucent sprites"});
const AddWorkload textures_workload({"textures", "20,000 sprites from 8 images, interleaved"});
const AddWorkload layers_workload({"layers", "6 scrolling tile layers under 2,000 64 px sprites with clear borders"});
// SFML bends its glyphs to the pixel grid and Sheaf does not, so only where the ink lies can be compared.
// About 2% of the pixels differ by this much, and 14% if the text is one pixel out of place.
const AddWorkload labels_workload({.name = "labels",
                                   .about = "2,000 short strings, a tenth of them changing each frame",
                                   .tolerance = Tolerance{.channel = 128, .share = 0.03}});

const AddStageContender<SheafStage> sheaf_stage("sheaf", Needs::nothing);
const AddContender naive("quads", "naive", make<SheafStage>(quads_stage, Switches{.batching = false}));
const AddContender naive_uncached("quads", "naive-uncached",
                                  make<SheafStage>(quads_stage, Switches{.batching = false, .state_cache = false}));
const AddContender sheaf_labels("labels", "sheaf", make<SheafLabels>());

}  // namespace
}  // namespace sheaf::bench
