#include "screen.hpp"

#include <string_view>

#include <X11/Xatom.h>
#include <X11/Xutil.h>

// GoogleTest has things of these names, and lint reads this folder as one file.
#undef Bool
#undef None

namespace sheaf::testing {

void make_screen_hidpi() {
    constexpr std::string_view setting = "Xft.dpi: 192\n";
    Display* display = XOpenDisplay(nullptr);
    XChangeProperty(display, XDefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(setting.data()), setting.size());
    XCloseDisplay(display);
}

Color screen_pixel(glm::ivec2 pixel) {
    Display* display = XOpenDisplay(nullptr);
    XImage* image = XGetImage(display, XDefaultRootWindow(display), pixel.x, pixel.y, 1, 1, AllPlanes, ZPixmap);
    const Color color = Color::hex(static_cast<std::uint32_t>(XGetPixel(image, 0, 0)));
    XDestroyImage(image);
    XCloseDisplay(display);
    return color;
}

}  // namespace sheaf::testing
