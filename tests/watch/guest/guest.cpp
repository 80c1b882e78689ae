// An old-style GLX program that links OpenGL directly. Each scene draws 30 frames, and prints what it can see of its
// own pixels, state and errors, all of which must be the same when it is watched.

#include <array>
#include <csignal>
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <thread>

#define GL_GLEXT_PROTOTYPES
#include <GL/glx.h>
#include <dlfcn.h>

namespace {

constexpr int side = 64;

struct Desktop {
    Desktop() {
        XSetWindowAttributes attributes{};
        attributes.colormap = XCreateColormap(display, DefaultRootWindow(display), visual->visual, AllocNone);
        for (Window& window : windows) {
            window = XCreateWindow(display, DefaultRootWindow(display), 0, 0, side, side, 0, visual->depth, InputOutput,
                                   visual->visual, CWColormap | CWBorderPixel, &attributes);
        }
        use(context);
    }

    GLXContext make_context() const { return glXCreateContext(display, visual, nullptr, True); }
    void use(GLXContext next, int window = 0) const { glXMakeCurrent(display, next ? windows.at(window) : None, next); }
    void swap(int window = 0) const { glXSwapBuffers(display, windows.at(window)); }

    Display* display = XOpenDisplay(nullptr);
    std::array<int, 3> wanted{GLX_RGBA, GLX_DOUBLEBUFFER, None};
    XVisualInfo* visual = glXChooseVisual(display, DefaultScreen(display), wanted.data());
    std::array<Window, 2> windows{};
    GLXContext context = make_context();
};

void draw_triangle(int frame) {
    glBegin(GL_TRIANGLES);
    glColor3f(1, static_cast<float>(frame % 32) / 32, 0);
    glVertex2f(-1, -1);
    glVertex2f(1, -1);
    glVertex2f(0, static_cast<float>(frame % 32) / 32);
    glEnd();
}

void print_picture_and_state() {
    std::string pixels(std::size_t{side} * side * 4, '\0');
    glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    std::printf("%zx error %x", std::hash<std::string>()(pixels), glGetError());
    for (const GLenum name : {GL_QUERY_BUFFER_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_ARRAY_BUFFER_BINDING}) {
        GLint value = 0;
        glGetIntegerv(name, &value);
        std::printf(" %d", value);
    }
    std::puts("");
}

/// Uses what the layer uses: queries of the same kinds, a query buffer and a display list. It also leaves errors
/// unread.
void jealous(Desktop& desktop, int frame) {
    const auto count = [&](GLenum statistic) {
        GLuint query = 0;
        GLuint result = 0;
        glGenQueries(1, &query);
        glBeginQuery(statistic, query);
        draw_triangle(frame);
        glEndQuery(statistic);
        glBindBuffer(GL_QUERY_BUFFER, 0);
        glGetQueryObjectuiv(query, GL_QUERY_RESULT, &result);
        std::printf("%u ", result);
    };
    glNewList(1, GL_COMPILE);
    glClear(GL_COLOR_BUFFER_BIT);
    draw_triangle(frame);
    glEndList();
    glCallList(1);
    count(frame < 10 ? GL_VERTICES_SUBMITTED : GL_ANY_SAMPLES_PASSED);
    glCallList(1);
    count(GL_FRAGMENT_SHADER_INVOCATIONS);
    glBindBuffer(GL_QUERY_BUFFER, 7);
    if (frame % 3 == 0) glEnable(0);
    desktop.swap();
    print_picture_and_state();
}

/// Three draws a frame: by a linked function, one from GetProcAddress and one from dlsym.
void lookups(Desktop& desktop, int /*frame*/) {
    void* library = dlopen("libGL.so.1", RTLD_NOW);
    const auto* name = reinterpret_cast<const GLubyte*>("glDrawArrays");
    glDrawArrays(GL_POINTS, 0, 0);
    reinterpret_cast<decltype(&glDrawArrays)>(glXGetProcAddress(name))(GL_POINTS, 0, 0);
    reinterpret_cast<decltype(&glDrawArrays)>(dlsym(library, "glDrawArrays"))(GL_POINTS, 0, 0);
    for (const char* absent : {"eglSwapBuffers", "glNothing"}) {
        std::printf("%p ", dlsym(library, absent));
        std::printf("%p ", dlsym(RTLD_DEFAULT, absent));
        std::printf("%d\n", dlerror() ? 1 : 0);  // NOLINT(concurrency-mt-unsafe): one thread
    }
    std::printf("%d\n", dlsym(RTLD_NEXT, "puts") == dlsym(RTLD_DEFAULT, "puts") ? 1 : 0);
    desktop.swap();
}

/// Four draws a frame: two in the main window, one in a second window and context, and one on another thread.
void crowded(Desktop& desktop, int frame) {
    static GLXContext second = desktop.make_context();
    static GLXContext workers = desktop.make_context();
    draw_triangle(frame);
    desktop.use(second, 1);
    draw_triangle(frame);
    if (frame > 0) desktop.swap(1);
    std::printf("%x ", glGetError());
    desktop.use(desktop.context);
    std::thread([&] {
        desktop.use(workers, 1);
        draw_triangle(frame);
        desktop.use(nullptr);
    }).join();
    draw_triangle(frame);
    print_picture_and_state();
    desktop.swap();
}

/// Every tenth frame replaces the context, as a change of video mode does.
void restless(Desktop& desktop, int frame) {
    draw_triangle(frame);
    if (frame % 10 == 5) {
        desktop.use(nullptr);
        glXDestroyContext(desktop.display, desktop.context);
        desktop.use(desktop.context = desktop.make_context());
    }
    glClear(GL_COLOR_BUFFER_BIT);
    print_picture_and_state();
    desktop.swap();
}

/// Each frame is presented by a thread of its own.
void wandering(Desktop& desktop, int frame) {
    desktop.use(nullptr);
    std::thread([&] {
        desktop.use(desktop.context);
        glClear(GL_COLOR_BUFFER_BIT);
        draw_triangle(frame);
        print_picture_and_state();
        desktop.swap();
        desktop.use(nullptr);
    }).join();
}

void killed(Desktop& desktop, int frame) {
    draw_triangle(frame);
    desktop.swap();
    if (frame == 20) std::raise(SIGKILL);
}

}  // namespace

int main(int argc, char** argv) {
    const std::map<std::string, std::function<void(Desktop&, int)>> scenes{
        {"jealous", jealous},   {"lookups", lookups},     {"crowded", crowded},
        {"restless", restless}, {"wandering", wandering}, {"killed", killed}};
    const auto scene = scenes.find(argc == 2 ? argv[1] : "");
    if (scene == scenes.end()) return 2;
    XInitThreads();
    Desktop desktop;
    glClear(GL_COLOR_BUFFER_BIT);
    for (int frame = 0; frame < 30; ++frame) scene->second(desktop, frame);
    return 7;
}
