// Wavefront OBJ, through tinyobjloader's callbacks. It is fed a line at a time, so that a problem
// has a line and ends the reading. It takes a bad number for 0 and rounds a good one loosely, so
// coordinates are read again from the line, and indices are checked against it.
#pragma once

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <map>
#include <optional>
#include <streambuf>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/detail/affine.hpp"
#include "aimstep/io/detail/level_problems.hpp"
#include "aimstep/io/detail/polygon.hpp"
#include "aimstep/io/number.hpp"

namespace aimstep::io::detail {

class ObjReader : std::streambuf {
 public:
  ObjReader(std::string_view text, const Affine& to_ours) : text_(text), to_ours_(to_ours) {}

  /// A problem has a line but no file.
  Result<LevelSource> read() {
    if (text_.find('\0') != std::string_view::npos) return not_utf8();
    if (auto too_large = check_size(text_)) return *too_large;
    tinyobj::callback_t on;
    on.vertex_cb = [](void* self, tinyobj::real_t, tinyobj::real_t, tinyobj::real_t,
                      tinyobj::real_t) { static_cast<ObjReader*>(self)->add_vertex(); };
    on.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
      static_cast<ObjReader*>(self)->add_face(corners, static_cast<std::size_t>(count));
    };
    on.usemtl_cb = [](void* self, const char*, int) {
      static_cast<ObjReader*>(self)->use_material();
    };
    std::istream lines(this);
    tinyobj::LoadObjWithCallback(lines, on, this);
    if (!problem_) cut_faces();
    if (problem_) return *problem_;
    if (faces_.empty()) return no_triangles();
    source_.add(LevelShape<double>::mesh(source_.keep(std::move(mesh_))));
    return std::move(source_);
  }

 private:
  /// Kept until the end, as it may name a vertex that comes later.
  struct Face {
    std::uint32_t corners = 0;
    std::uint32_t surface = 0;
    std::uint32_t line = 0;
  };

  /// Far quicker than reading up to the limit. It never counts a triangle too many.
  static std::optional<Problem> check_size(std::string_view text) {
    if (text.size() < 2 * most_level_triangles) return std::nullopt;
    std::size_t line = 1;
    std::size_t triangles = 0;
    std::size_t corners = 0;
    bool in_face = false;
    char last = '\n';
    for (const char letter : text) {
      if (letter == '\n' || letter == '\r') {
        if (letter == '\r' || last != '\r') ++line;
        in_face = false;
      } else if (last == '\n' || last == '\r') {
        in_face = letter == 'f';
        corners = 0;
      } else if (letter == '#' || letter == '\\' || (last == 'f' && !is_blank(letter))) {
        in_face = false;
      } else if (in_face && is_blank(last) && !is_blank(letter) && ++corners > 2) {
        if (++triangles > most_level_triangles)
          return Problem{"", line, "", too_many_triangles().cause};
      }
      last = letter;
    }
    return std::nullopt;
  }

  void refuse(std::string cause) {
    if (!problem_) problem_ = Problem{"", line_number_, "", std::move(cause)};
  }

  /// Hands over the next statement, with any lines that a backslash joins to it.
  int_type underflow() override {
    if (text_.empty() || problem_) return traits_type::eof();
    line_.clear();
    line_number_ = lines_taken_ + 1;
    for (bool joined = true; joined && !text_.empty();) {
      if (utf8::starts_with_bom(text_.begin(), text_.end())) text_.remove_prefix(3);
      std::size_t end = 0;
      while (end < text_.size() && text_[end] != '\n' && text_[end] != '\r') ++end;
      line_ += trimmed(text_.substr(0, end));
      is_unended_ = end == text_.size();
      text_.remove_prefix(is_unended_ ? end : end + (text_.substr(end, 2) == "\r\n" ? 2 : 1));
      ++lines_taken_;
      // A comment or a name may end in a Windows folder.
      const bool has_numbers = starts_with('v') || starts_with('f');
      // Old Windows programs write a NaN as 1.#QNAN, which is no comment.
      const std::size_t hash = line_.find('#');
      if (has_numbers && hash != std::string::npos && line_[hash - 1] != '.') line_.resize(hash);
      joined = has_numbers && line_.back() == '\\';
      if (joined) line_.back() = ' ';
    }
    check_keyword();
    if (starts_with('v') || starts_with('f')) split_line();
    if (problem_) return traits_type::eof();
    line_ += " \n";
    setg(line_.data(), line_.data(), line_.data() + line_.size());
    return traits_type::to_int_type(line_.front());
  }

  bool starts_with(char keyword) const {
    return !line_.empty() && line_[0] == keyword && (line_.size() == 1 || is_blank(line_[1]));
  }

  static bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

  /// An unknown statement is passed over, unless that would lose geometry.
  void check_keyword() {
    if (line_.rfind("surf ", 0) == 0) refuse("free-form surfaces are not read; export polygons");
    if (line_.size() < 2 || starts_with('v') || starts_with('f')) return;
    const bool has_second_letter = (line_[1] | 0x20) >= 'a' && (line_[1] | 0x20) <= 'z';
    if (!has_second_letter && line_.find_first_of("vVfF") == 0) {
      refuse(in_quotes(line_) + " must start with a small 'v' or 'f', and a plain space");
    }
  }

  void split_line() {
    line_.reserve(line_.size() + 2);  // the words must outlast the line's ending
    words_.clear();
    for (std::size_t end = 1; end < line_.size(); ++end) {
      const std::size_t start = end;
      while (end < line_.size() && !is_blank(line_[end])) ++end;
      if (end > start) words_.emplace_back(&line_[start], end - start);
      if (words_.size() > most_level_triangles + 2) return refuse(too_many_triangles().cause);
    }
    if (words_.size() >= 3) return;
    refuse(fmt::format("{}, and this has {}{}",
                       starts_with('v') ? "a vertex needs 3 numbers" : "a face needs 3 corners",
                       words_.size(), text_.empty() ? ": the file may be truncated" : ""));
  }

  /// A weight or a colour may follow the coordinates.
  void add_vertex() {
    std::array<Real<double>, 3> v{};
    for (std::size_t i = 0; i < words_.size(); ++i) {
      const Result<double> number = parse_number(words_[i]);
      if (!number.ok()) return refuse("in a vertex, " + number.problem().cause);
      if (i < v.size()) v[i] = *number;
    }
    const std::optional<Vec3<float>> vertex = to_ours_.vertex({v[0], v[1], v[2]});
    if (!vertex) return refuse("the vertex is beyond 2^30 m");
    mesh_.vertices.push_back(*vertex);
  }

  /// Up to the first slash. Nine digits always fit an int.
  static bool is_index(std::string_view word) {
    std::string_view digits = word.substr(0, word.find('/'));
    if (!digits.empty() && (digits[0] == '-' || digits[0] == '+')) digits.remove_prefix(1);
    return !digits.empty() && digits.size() <= 9 &&
           std::all_of(digits.begin(), digits.end(), [](char c) { return c >= '0' && c <= '9'; });
  }

  void add_face(const tinyobj::index_t* corners, std::size_t count) {
    for (const std::string_view word : words_) {
      if (!is_index(word)) return refuse("in a face, " + in_quotes(word) + " is not an index");
    }
    if (count != words_.size()) return refuse("a face's corner has more than 3 parts");
    const auto slashes = [](std::string_view w) { return std::count(w.begin(), w.end(), '/'); };
    if (is_unended_ &&
        (slashes(words_.back()) < slashes(words_[0]) || words_.back().back() == '/')) {
      return refuse("it is truncated within a face");
    }
    triangles_ += count - 2;
    if (triangles_ > most_level_triangles) return refuse(too_many_triangles().cause);
    const auto so_far = static_cast<std::int64_t>(mesh_.vertices.size());
    for (std::size_t i = 0; i < count; ++i) {
      const int given = corners[i].vertex_index;
      if (given == 0) return refuse("a face has the index 0, and vertices count from 1");
      if (given < -so_far) {
        return refuse(fmt::format("a face has the index {}, after {} vertices", given, so_far));
      }
      corners_.push_back(static_cast<std::uint32_t>(given < 0 ? so_far + given : given - 1));
    }
    faces_.push_back({static_cast<std::uint32_t>(count), surface_, line_number_});
  }

  /// The name is the rest of the line, spaces included.
  void use_material() {
    const std::string_view name = trimmed(std::string_view(line_).substr(sizeof "usemtl"));
    surface_ = 0;
    if (name.empty()) return;
    const auto [tag, is_new] = tags_.emplace(name, static_cast<std::uint32_t>(tags_.size() + 1));
    if (is_new) source_.surface_names.push_back(printable(name));
    surface_ = tag->second;
  }

  void cut_faces() {
    mesh_.indices.reserve(3 * triangles_);
    PolygonCutter cutter;
    const std::uint32_t* corners = corners_.data();
    for (const Face& face : faces_) {
      line_number_ = face.line;
      const std::uint32_t top = *std::max_element(corners, corners + face.corners);
      if (top >= mesh_.vertices.size()) {
        return refuse(fmt::format("a face has the index {}, and there are {} vertices", top + 1,
                                  mesh_.vertices.size()));
      }
      if (!cutter.cut(mesh_, corners, face.corners)) {
        return refuse(fmt::format("a face that is not convex has {} corners, and the limit is {}",
                                  face.corners, most_concave_corners));
      }
      if (!tags_.empty()) mesh_.surfaces.resize(mesh_.indices.size() / 3, face.surface);
      corners += face.corners;
    }
  }

  std::string_view text_;  ///< what is left
  Affine to_ours_;
  std::string line_;
  std::vector<std::string_view> words_;  ///< of the line, after its first letter
  std::uint32_t line_number_ = 0;
  std::uint32_t lines_taken_ = 0;
  bool is_unended_ = false;  ///< the file stops on this line, with no line break
  std::optional<Problem> problem_;

  std::vector<Face> faces_;
  std::vector<std::uint32_t> corners_;  ///< of all faces, end to end
  std::size_t triangles_ = 0;
  std::map<std::string, std::uint32_t> tags_;
  std::uint32_t surface_ = 0;
  LevelMesh mesh_;
  LevelSource source_;
};

}  // namespace aimstep::io::detail
