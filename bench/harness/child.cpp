#include "harness/child.hpp"

#include <array>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sheaf/core/error.hpp>

namespace sheaf::bench {

Channel::~Channel() {
    close(socket_);
}

void Channel::send(std::string_view message) const {
    const std::size_t size = message.size();
    ::send(socket_, &size, sizeof size, MSG_NOSIGNAL);
    ::send(socket_, message.data(), size, MSG_NOSIGNAL);
}

std::optional<std::string> Channel::receive() const {
    const auto fill = [this](void* bytes, std::size_t size) {
        return size == 0 || recv(socket_, bytes, size, MSG_WAITALL) == static_cast<ssize_t>(size);
    };
    std::size_t size = 0;
    if (!fill(&size, sizeof size)) return std::nullopt;
    std::string message(size, '\0');
    return fill(message.data(), size) ? std::optional(std::move(message)) : std::nullopt;
}

Child::Child(const std::function<void(const Channel&)>& work) {
    std::array<int, 2> sockets{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) != 0) throw Error("cannot open a socket pair");
    channel_.emplace(sockets[0]);
    const Channel far_end(sockets[1]);
    id_ = fork();
    if (id_ < 0) throw Error("cannot start a process");
    if (id_ > 0) return;

    prctl(PR_SET_PDEATHSIG, SIGTERM);
    channel_.reset();
    dup2(STDERR_FILENO, STDOUT_FILENO);  // a peer's chatter must not get into the JSON
    work(far_end);
    std::_Exit(0);
}

Child::~Child() {
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

// NOLINTBEGIN(concurrency-mt-unsafe): this process has one thread
void Display::ensure() {
    const char* display = std::getenv("DISPLAY");
    if (display && *display != '\0') return;
    server_.emplace([](const Channel& channel) {
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execlp("Xvfb", "Xvfb", "-displayfd", std::to_string(channel.descriptor()).c_str(), "-screen", "0",
               "1920x1200x24", "-nolisten", "tcp", "-noreset", nullptr);
    });
    std::string name = ":";
    for (char digit = 0; read(server_->channel().descriptor(), &digit, 1) == 1 && digit != '\n';) name += digit;
    if (name == ":") throw Error("there is no display, and Xvfb does not start");
    setenv("DISPLAY", name.c_str(), 1);
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace sheaf::bench
