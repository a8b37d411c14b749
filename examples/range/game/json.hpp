// Writes the replies that the page reads. Their types are in page/protocol.ts.
#pragma once

#include <fmt/format.h>

#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>

#include "aimstep/core/transform.hpp"

namespace aimstep::range {

class Json {
 public:
  /// A function with no arguments writes the members of an object.
  template <class V>
  Json& operator()(std::string_view key, const V& value) {
    name(key);
    return add(value);
  }

  /// `write_items` calls `add` for each.
  template <class F>
  Json& list(std::string_view key, const F& write_items) {
    name(key);
    return enclose('[', write_items, ']');
  }

  template <class Items>
  Json& list_of(std::string_view key, const Items& items) {
    return list(key, [&] {
      for (const auto& item : items) add(item);
    });
  }

  template <class V>
  Json& add(const V& value) {
    if constexpr (std::is_invocable_v<V>) {
      return enclose('{', value, '}');
    } else if constexpr (std::is_enum_v<V>) {
      return quote(name_of(value));
    } else if constexpr (std::is_arithmetic_v<V>) {
      separate();
      fmt::format_to(std::back_inserter(text_), "{}", value);
      return *this;
    } else {
      return quote(value);
    }
  }

  Json& add(Real<float> value) { return add(static_cast<float>(value)); }
  Json& add(const Vec2<float>& v) { return tuple(v.x, v.y); }
  Json& add(const Vec3<float>& v) { return tuple(v.x, v.y, v.z); }
  Json& add(const Quat<float>& q) { return tuple(q.x, q.y, q.z, q.w); }
  Json& add(const Transform<float>& t) { return tuple(t.position, t.rotation); }

  template <class... V>
  Json& tuple(const V&... values) {
    return enclose(
        '[', [&] { (add(values), ...); }, ']');
  }

  const std::string& text() const { return text_; }

 private:
  void separate() {
    if (!text_.empty() && std::string_view("{[:").find(text_.back()) == std::string_view::npos) {
      text_ += ',';
    }
  }

  void name(std::string_view key) {
    separate();
    text_.append("\"").append(key).append("\":");
  }

  template <class F>
  Json& enclose(char open, const F& write_content, char close) {
    separate();
    text_ += open;
    write_content();
    text_ += close;
    return *this;
  }

  Json& quote(std::string_view value) {
    separate();
    text_ += '"';
    for (const char letter : value) {
      const auto code = static_cast<unsigned char>(letter);
      if (letter == '"' || letter == '\\' || code < ' ') {
        text_ += fmt::format("\\u{:04x}", code);
      } else {
        text_ += letter;
      }
    }
    text_ += '"';
    return *this;
  }

  std::string text_;
};

}  // namespace aimstep::range
