#include "aimstep/body/crawl.hpp"

#include "support/catch.hpp"

namespace aimstep::test::crawl {

TEST_BOTH("crawling is ordinary prone with a recent move or a level speed above 0.03", "[body]") {
  const auto crawls = [](const CrawlInput<TestType>& input) {
    CrawlState<TestType> state;
    return step(state, {}, input, Tick{}).crawling;
  };
  CHECK(crawls({Stance::prone, DivePhase::none, true, {}}));
  CHECK(crawls({Stance::prone, DivePhase::none, false, {0.031, 0, 0}}));
  CHECK_FALSE(crawls({Stance::prone, DivePhase::none, false, {0.029, 0, -9}}));
  CHECK_FALSE(crawls({Stance::prone, DivePhase::landing, true, {1, 0, 0}}));
  CHECK_FALSE(crawls({Stance::crouch, DivePhase::none, true, {1, 0, 0}}));
}

TEST_BOTH("the crawl's entry plays once, then the loop follows the speed", "[body]") {
  CrawlState<TestType> state;
  const CrawlInput<TestType> half_speed{Stance::prone, DivePhase::none, true, {0, 0.75, 0}};
  for (int i = 0; i < 24 + 200; ++i) {
    const auto out = step(state, {}, half_speed, Tick{i});
    const double expected = i < 24 ? i / 24.0 : (i - 24) / 120.0;
    CHECK(out.clip == (i < 24 ? CrawlClip::entry : CrawlClip::loop));
    CHECK(std::abs(std::remainder(double{out.phase} - expected, 1.0)) < 1e-5);
    CHECK(out.phase < 1);
  }
  CHECK(step(state, {}, {Stance::prone}, Tick{224}).clip == CrawlClip::none);
  CHECK(step(state, {}, half_speed, Tick{225}).clip == CrawlClip::entry);
}

}  // namespace aimstep::test::crawl
