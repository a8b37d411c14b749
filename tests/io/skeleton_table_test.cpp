#include "aimstep/io/skeleton_table.hpp"

#include <fmt/format.h>

#include "aimstep/presets/humanoid.hpp"
#include "support/catch.hpp"

namespace aimstep::test::skeleton_table {

/// Reads the humanoid's table with one piece of it replaced.
io::Result<io::TableSkeleton<>> read_edited(const std::string& from, const std::string& to) {
  std::string text = "joint,parent,x_m,y_m,z_m,qx,qy,qz,qw\n";
  const auto rest = humanoid_rest_pose();
  for (std::size_t i = 0; i < rest.size(); ++i) {
    const Vec3<>& at = rest[i].position;
    text += fmt::format("{},{},{},{},{},0,0,0,1\n", humanoid_joint_names[i], humanoid_parents[i],
                        at.x.raw(), at.y.raw(), at.z.raw());
  }
  text.replace(text.find(from), from.size(), to);
  return io::skeleton_from_text({"rig.csv", text}, humanoid_roles());
}

std::string problem_with(const std::string& from, const std::string& to) {
  const auto file = read_edited(from, to);
  return file.ok() ? "" : file.problem().message();
}

TEST_CASE("a skeleton's table gives the same skeleton as its arrays", "[io]") {
  const auto file = read_edited("", "");
  REQUIRE(file.ok());
  CHECK(difference(file->skeleton, humanoid_skeleton()).empty());
  CHECK(file->names[5] == "head");
}

TEST_CASE("a skeleton's problems name the file, the line and the joint", "[io]") {
  CHECK(problem_with("1.62,0,0,0,1", "1.62,0,0,0,2") ==
        "rig.csv:7: joint 'head' has a non-unit rotation");
  CHECK(problem_with("1.62", "1.52") ==
        "rig.csv:7: joint 'head' ends a zero-length bone from 'neck'");
  CHECK(problem_with("head,4", "head,6") ==
        "rig.csv:7: joint 'head' is its own ancestor: the parents form a cycle");
  CHECK(problem_with("head,", "skull,") == "rig.csv: missing role head: there is no joint 'head'");
  CHECK(problem_with("head,", ",") == "rig.csv:7: column 'joint': a joint needs a name");
  CHECK(problem_with("1.62", "tall").find("rig.csv:7: column 'z_m': joint 'head': ") == 0);
  CHECK(problem_with("head,4", "head,neck").find("rig.csv:7: column 'parent': joint 'head'") == 0);
  CHECK(problem_with("qw", "w").find("qw") != std::string::npos);
  CHECK_FALSE(io::read_skeleton("no-such-rig.csv", humanoid_roles()).ok());
}

}  // namespace aimstep::test::skeleton_table
