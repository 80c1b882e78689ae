// A Qt widget in which Sheaf draws a bar chart and QPainter then draws its heading. A slider turns the chart.

#include <QApplication>
#include <QOpenGLWidget>
#include <QPainter>
#include <QSlider>
#include <QVBoxLayout>
#include <cmath>

#include <sheaf/scene/scene.hpp>

namespace {

/// What lives in the widget's context.
struct Chart {
    Chart() {
        scene.sky().background = sheaf::Color::hex(0x20283a);
        for (int x = -8; x <= 8; ++x) {
            for (int z = -8; z <= 8; ++z) {
                const float height = 0.4F + 7 * std::exp(static_cast<float>((x - 3) * (x - 3) + z * z) / -18);
                scene.add(scene.cube(), {.position = {x, height / 2, z}, .scale = {0.8, height, 0.8}},
                          {.color = sheaf::Color::hsv(3.8F - height / 2, 0.7F, 0.95F)});
            }
        }
    }

    sheaf::Device device = sheaf::Device::attach();
    sheaf::Scene scene{device};
    sheaf::View view{{}, {.shadows = {.cascades = 1, .range = 40}}};
    std::optional<sheaf::Target> target;
};

class ChartWidget final : public QOpenGLWidget {
public:
    ~ChartWidget() override {
        makeCurrent();  // so that Sheaf can delete its OpenGL objects
        chart_.reset();
    }

    void turn_to(int degrees) {
        turn_ = glm::radians(static_cast<float>(degrees));
        update();
    }

private:
    void initializeGL() override { chart_.emplace(); }

    /// Qt makes a new framebuffer for each size.
    void resizeGL(int /*width*/, int /*height*/) override { chart_->target.reset(); }

    void paintGL() override {
        auto& [device, scene, view, target] = *chart_;
        if (!target) {
            const QSize pixels = size() * devicePixelRatio();
            target = device.host_target(defaultFramebufferObject(), {pixels.width(), pixels.height()},
                                        static_cast<float>(devicePixelRatio()));
        }
        view.camera = sheaf::Camera::look_at(sheaf::turn(turn_) * glm::vec3(6, 12, 17), {0, 1, 0});
        scene.render(device.begin_frame(*target).target(), view);

        QPainter painter(this);
        painter.fillRect(0, 0, width(), 32, QColor(0x41cd52));
        painter.drawText(12, 21, "Readings by position");
    }

    std::optional<Chart> chart_;
    float turn_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
    QSurfaceFormat format;
    format.setVersion(4, 5);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    const QApplication application(argc, argv);

    QWidget window;
    QVBoxLayout column(&window);
    ChartWidget chart;
    QSlider slider(Qt::Horizontal);
    column.addWidget(&chart);
    column.addWidget(&slider);
    slider.setRange(0, 360);
    QObject::connect(&slider, &QSlider::valueChanged, &chart, &ChartWidget::turn_to);

    window.setWindowTitle("Chart");
    window.setGeometry(0, 0, 640, 400);
    window.show();
    return QApplication::exec();
}
