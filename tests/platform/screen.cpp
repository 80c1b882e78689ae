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

Image screen_image(const PixelRect& area) {
    const auto [at, size] = area;
    Display* display = XOpenDisplay(nullptr);
    XImage* shown = XGetImage(display, XDefaultRootWindow(display), at.x, at.y, size.x, size.y, AllPlanes, ZPixmap);
    Image image = Image::filled(size, {});
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x)
            image.at(x, y) = Color::hex(static_cast<std::uint32_t>(XGetPixel(shown, x, y)));
    }
    XDestroyImage(shown);
    XCloseDisplay(display);
    return image;
}

}  // namespace sheaf::testing
