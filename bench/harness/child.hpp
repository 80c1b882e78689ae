#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <sys/types.h>

namespace sheaf::bench {

/// One end of a connection that carries whole messages between two processes.
class Channel {
public:
    explicit Channel(int socket) : socket_(socket) {}
    ~Channel();
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    int descriptor() const { return socket_; }

    /// A message to a process that has ended is dropped.
    void send(std::string_view message) const;

    /// Waits for a message; nothing if the other process has ended.
    std::optional<std::string> receive() const;

private:
    int socket_;
};

/// A forked copy of this process, which must have only one thread. It ends with this object, or with this process.
class Child {
public:
    explicit Child(const std::function<void(const Channel&)>& work);
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    const Channel& channel() const { return *channel_; }

private:
    std::optional<Channel> channel_;
    pid_t id_ = 0;
};

/// An X server for peers that need one, if DISPLAY names none.
class Display {
public:
    /// Starts Xvfb and sets DISPLAY, unless it is set. Throws `Error` if Xvfb does not start.
    void ensure();

private:
    std::optional<Child> server_;
};

}  // namespace sheaf::bench
