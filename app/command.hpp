#pragma once

// A command is one file with a class and a constant:
//
//     class Info final : public Command { ... };
//     const AddCommand info_command({.name = "info", .about = "...", .make = std::make_unique<Info>});

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace sheaf::app {

enum class ExitStatus {
    done = 0,
    found_difference = 1,
    bad_input = 2,  ///< what an `Error` ends with
    no_opengl = 3,  ///< what a `GraphicsError` ends with
};

/// How `--help` shows an option: `{"-o,--output", "FILE", "Where to save the picture"}`.
struct OptionHelp {
    std::string names;
    std::string value_name;
    std::string about;
    bool required = false;
};

/// Declares a command's arguments, each with the variable that receives it. It keeps CLI11 to one file.
class Arguments {
public:
    explicit Arguments(CLI::App& app) : app_(app) {}

    /// A required word.
    void positional(const std::string& name, const std::string& about, std::string& value);

    /// One or more required words, among the options.
    void positional(const std::string& name, const std::string& about, std::vector<std::string>& values);

    /// One or more words, which may follow `--`.
    void rest(const std::string& name, const std::string& about, std::vector<std::string>& values);

    void flag(const std::string& names, const std::string& about, bool& value);

    /// `read` is called with each value that is given, and throws `Error` for a bad one.
    void option(const OptionHelp& help, const std::function<void(const std::string&)>& read);

    void option(const OptionHelp& help, std::string& value) {
        option(help, [&value](const std::string& text) { value = text; });
    }

    /// A number from `least` to `most`, whole if they are. `value` is of their type, or an optional of it.
    template <typename Value, typename Number>
    void option(const OptionHelp& help, Value& value, Number least, Number most) {
        option(help, [=, &value](const std::string& text) { value = parse_number(text, least, most); });
    }

    /// For `int`, `std::uint32_t` and `double`. Throws `Error` unless all of `text` is a number in the range.
    template <typename Number>
    static Number parse_number(std::string_view text, Number least, Number most);

private:
    CLI::App& app_;
};

class Command {
public:
    Command() = default;
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;
    virtual ~Command() = default;

    virtual void declare(Arguments& arguments) = 0;

    /// Called once the arguments are read. An exception becomes one line on standard error.
    virtual ExitStatus run() = 0;
};

struct CommandEntry {
    std::string name{};
    std::string about{};
    /// Whole command lines, for the end of `--help`.
    std::vector<std::string> examples{};
    /// Whether `--help` lists the subjects.
    bool takes_subject = false;
    std::function<std::unique_ptr<Command>()> make{};
};

/// A constant of this type at namespace scope adds a command to the program.
struct AddCommand {
    explicit AddCommand(CommandEntry entry);
};

/// Reads the command line, and runs the command that it names or prints the help that it asks for.
ExitStatus run_command_line(int argc, char** argv);

}  // namespace sheaf::app
