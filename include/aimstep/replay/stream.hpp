// Recordings of any length, written to a stream and replayed from one in constant memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <utility>

#include "aimstep/replay/recording.hpp"
#include "aimstep/replay/replay.hpp"

namespace aimstep {
namespace detail {

inline constexpr std::size_t stream_block_size = std::size_t{1} << 16U;

/// Appends up to `most` bytes, and no more than a block. Gives how many there were.
inline std::size_t read_block(std::istream& file, Bytes& bytes, std::uint64_t most) {
  const std::size_t before = bytes.size();
  const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(most, stream_block_size));
  bytes.resize(before + wanted);
  file.read(reinterpret_cast<char*>(bytes.data() + before), static_cast<std::streamsize>(wanted));
  bytes.resize(before + static_cast<std::size_t>(file.gcount()));
  return bytes.size() - before;
}

}  // namespace detail

/// Takes the ticks of one `Recorder`. A failure is left in the stream's state, and stops no step.
class RecordingWriter final : public detail::ByteSink {
 public:
  /// The stream must be empty, binary, and able to seek and to read: the file starts with its size,
  /// which the checksum covers. If it cannot, it fails now.
  explicit RecordingWriter(std::iostream& file) : file_(file) {
    put_header(0);           // a stream that only appends will keep this one, and so fail
    put_header(UINT64_MAX);  // until `finish`, the file is truncated
    if (file_ && file_.rdbuf()->sgetc() != std::iostream::traits_type::eof()) fail();
    file_.seekp(0, std::ios::end);
  }
  RecordingWriter(const RecordingWriter&) = delete;
  RecordingWriter& operator=(const RecordingWriter&) = delete;

  /// Completes the file, which takes one pass over it. False unless it holds every tick.
  [[nodiscard]] bool finish() {
    if (std::exchange(finished_, true)) return !file_.fail();
    Bytes block = put_header(body_size_);
    detail::Checksum sum;
    for (std::uint64_t left = body_size_; file_ && !block.empty();) {
      sum.add(block.data(), block.size());
      block.clear();
      left -= detail::read_block(file_, block, left);
    }
    detail::put_word(block, sum.finish(), detail::envelope_trailer_size);
    file_.seekp(0, std::ios::end);
    put(block);
    return !file_.flush().fail();
  }

 private:
  void write(const Bytes& bytes) override {
    if (finished_) fail();
    put(bytes);
    body_size_ += bytes.size();
  }

  void put(const Bytes& bytes) {
    file_.write(reinterpret_cast<const char*>(bytes.data()),
                static_cast<std::streamsize>(bytes.size()));
  }

  /// Reads it back too, which leaves the stream at the body.
  Bytes put_header(std::uint64_t body_size) {
    const Bytes header = detail::envelope_header(detail::recording_file, body_size);
    file_.seekp(0);
    put(header);
    file_.seekg(0);
    Bytes stored;
    detail::read_block(file_, stored, header.size());
    if (stored != header) fail();
    return stored;
  }

  void fail() { file_.setstate(std::ios::failbit); }

  std::iostream& file_;
  std::uint64_t body_size_ = 0;
  bool finished_ = false;
};

/// A recording for one `replay`. It reads a binary stream once, so that may be a pipe.
class RecordingReader final : detail::ByteSource {
 public:
  explicit RecordingReader(std::istream& file) : file_(file) {
    detail::read_block(file_, block_, detail::envelope_header_size);
    sum_.add(block_.data(), block_.size());
    detail::ByteReader reader(block_.data(), block_.size());
    const detail::EnvelopeHeader header = detail::read_header(detail::recording_file, reader);
    header_error_ = reader.error();
    unread_ = header.body_size;
    opened_ = {header_error_ ? reader : detail::ByteReader(*this), header.simulation_version};
    content_ = opened_.body.word(1);
  }
  RecordingReader(const RecordingReader&) = delete;
  RecordingReader& operator=(const RecordingReader&) = delete;

  bool is_double() const { return detail::names_double(content_); }
  bool is_match() const { return (content_ & detail::match_mark) != 0; }

  /// As the `replay` of bytes, but damage may show only after ticks have been visited.
  template <class Game = float, class Visit>
  ReplayResult replay(Visit&& visit) {
    if (std::exchange(replayed_, true)) return {LoadError{"it has been replayed already"}, {}};
    ReplayResult result = detail::replay_entries<Game>(opened_, content_, visit);
    if (const std::optional<LoadError> damage = check_the_rest()) {
      result.error = damage;
      result.diverged_tick.reset();
      result.simulation_version = 0;
    }
    return result;
  }

  template <class Game = float>
  ReplayResult replay() {
    return replay<Game>([](const auto& /*state*/, const auto& /*output*/) {});
  }

 private:
  const Bytes& next_block(std::size_t kept) override {
    block_.erase(block_.begin(), block_.end() - static_cast<std::ptrdiff_t>(kept));
    const std::size_t count = detail::read_block(file_, block_, unread_);
    sum_.add(block_.data() + kept, count);
    unread_ -= count;
    return block_;
  }

  bool at_end() const override { return unread_ == 0; }

  /// Damage explains whatever else went wrong, so it is looked for even after a divergence.
  std::optional<LoadError> check_the_rest() {
    constexpr std::size_t trailer_size = detail::envelope_trailer_size;
    while (file_ && !at_end()) next_block(0);
    Bytes trailer;
    if (!header_error_) detail::read_block(file_, trailer, trailer_size + 1);
    if (file_.bad() || (file_.fail() && !file_.eof())) return LoadError{"it cannot be read"};
    if (header_error_) return header_error_;
    if (trailer.size() < trailer_size) return LoadError{"it is truncated"};
    Bytes expected;
    detail::put_word(expected, sum_.finish(), trailer_size);
    if (trailer != expected) return LoadError{detail::checksum_mismatch};
    return std::nullopt;
  }

  std::istream& file_;
  Bytes block_;
  detail::Checksum sum_;
  std::uint64_t unread_ = 0;  ///< of the body
  std::optional<LoadError> header_error_;
  detail::Unsealed opened_;
  std::uint64_t content_ = 0;
  bool replayed_ = false;
};

}  // namespace aimstep
