// Runs the built tool as a user would, with a folder of its own for files.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "cli/bad_input.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace aimstep::test {

/// The path of one of the small tables in tests/tool/tables.
inline std::string sample_table(const std::string& name) {
  return AIMSTEP_SOURCE_DIR "/tests/tool/tables/" + name;
}

/// For `CHECK(part_of(text, part) == part)`, which shows the whole text when the part is absent.
inline std::string part_of(const std::string& text, const std::string& part) {
  return text.find(part) == std::string::npos ? text : part;
}
#define CHECK_CONTAINS(text, part) CHECK(aimstep::test::part_of(text, part) == (part))

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// The message of the BadInput that `action` throws, or "accepted".
template <class Action>
std::string refusal_of(const Action& action) {
  try {
    action();
  } catch (const tool::BadInput& error) {
    return error.what();
  }
  return "accepted";
}

struct ToolRun {
  int status = 0;
  std::string out;
  std::string err;
};

/// Needs a POSIX shell.
inline ToolRun run_tool(const std::vector<std::string>& arguments) {
  const auto quote = [](const std::string& word) {
    return " '" + replaced(word, "'", "'\\''") + "'";
  };
  const ScratchFolder folder;
  std::string command = quote(AIMSTEP_TOOL);
  for (const std::string& argument : arguments) command += quote(argument);
  command += " >" + quote(folder.path("out")) + " 2>" + quote(folder.path("err")) + "; echo $? >" +
             quote(folder.path("status"));
  REQUIRE(std::system(command.c_str()) == 0);
  return {std::stoi(read_file(folder.path("status"))), read_file(folder.path("out")),
          read_file(folder.path("err"))};
}

/// Standard error, if the tool exits with 2 and prints nothing else.
inline std::string tool_refusal(const std::vector<std::string>& arguments) {
  const ToolRun run = run_tool(arguments);
  return run.status == 2 && run.out.empty() ? run.err : "status " + std::to_string(run.status);
}

}  // namespace aimstep::test
