#pragma once

#include <string>

#include <unistd.h>

namespace sheaf::watch {

/// Owns a file descriptor, which is negative if opening failed.
class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int number() const { return number_; }

    /// A name by which other processes can open the file while this object lives.
    std::string public_path() const { return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(number_); }

private:
    int number_;
};

}  // namespace sheaf::watch
