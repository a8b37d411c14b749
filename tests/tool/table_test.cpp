#include "aimstep/io/table.hpp"

#include "aimstep/io/csv_line.hpp"
#include "aimstep/io/names.hpp"
#include "tool/tool_runner.hpp"

namespace aimstep::test::table {

using namespace aimstep::io;
using tool::or_throw;

Table parse(const std::string& text, const TableOptions& options = {{"name", "mass_g", "rpm"}}) {
  return or_throw(read_table(TableReader::from_text({"t.csv", text}, options)));
}

std::string refusal_of_mass(const std::string& text) {
  return refusal_of([&] {
    for (const Row& row : parse(text).rows) or_throw(row.number("mass_g"));
  });
}

TEST_CASE("a table reads the same however a spreadsheet saved it", "[tool]") {
  const std::string text = GENERATE(
      as<std::string>{}, "name,mass_g,rpm\nbolt,4.5,640\ndart,-1.125,1200\n",
      "name,mass_g,rpm\nbolt,4.5,640\ndart,-1.125,1200",
      "\xEF\xBB\xBF\"name\",mass_g,rpm\r\nbolt,4.5,640\r\ndart,-1.125,1200\r\n",
      "name,mass_g,rpm\rbolt,4.5,640\rdart,-1.125,1200\r",
      "name;mass_g;rpm\nbolt;4,5;640\ndart;-1,125;1200\n",
      "name;mass_g;rpm\nbolt;4.5;640\ndart;-1.125;1200\n",
      "name\tmass_g\trpm\nbolt\t4,5\t640\ndart\t-1,125\t1200\n",
      "name,mass_g,rpm\nbolt,\"4,5\",640\ndart,\"-1,125\",1200\n",
      "sep=;\nname;mass_g;rpm\nbolt;4,5;640\ndart;-1,125;1200\n",
      " NAME , \"Mass (g)\" ,RPM\n \"bolt\" , 4.5\xC2\xA0, 640.0 \ndart,\xE2\x88\x92"
      "1.125,1.2E3\n",
      "rpm,note,name,mass_g\n640,\"a, \"\"b\"\";\nc\",bolt,0x1.2p2\n1200,5\" long,dart,-1.125\n",
      "\n,,\nname,mass_g,rpm\n  \nbolt,4.5,640\n,,\ndart,-1.125,1200\n\n\n",
      "Guns, by mass; v2\nName,Kim\n\nname,mass_g,rpm\nbolt,4.5,640\ndart,-1.125,1200\n",
      ",name,mass_g,rpm,,\n,bolt,4.5,640,,\n,dart,-1.125,1200,,aside\n",
      "name,mass_g,rpm\nbolt,4.5,640,\ndart,-1.125,1200,\n");
  CAPTURE(text);
  const Table table = parse(text);
  REQUIRE(table.rows.size() == 2);
  CHECK(table.rows[0].text("name") == "bolt");
  CHECK(or_throw(table.rows[0].number("mass_g")) == 4.5);
  CHECK(or_throw(table.rows[0].integer("rpm")) == 640);
  CHECK(or_throw(table.rows[1].number<float>("mass_g")) == -1.125F);
  CHECK(or_throw(table.rows[1].integer("rpm")) == 1200);
}

TEST_CASE("a bad table is refused with its file, line, column and cause", "[tool]") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"name;mass_g\na;0,5\nb;1.250\n", "t.csv:3: column 'mass_g': '1.250' is ambiguous"},
      {"name\tmass_g\nb\t1,250\n", "t.csv:2: column 'mass_g': '1,250' is ambiguous"},
      {"name,mass_g\na,0.5\nb,\"1,250\"\n", "t.csv:3: column 'mass_g': '1,250' is ambiguous"},
      {"name,mass_g,Mass (g)\n", "t.csv:1: column 'mass_g': it appears twice, as columns 2 and 3"},
      {"name,mass_g,rpm\na,1\n", "t.csv:2: column 'rpm': the row has 2 cells and the header 3"},
      {"name,mass_g,rpm\na,1,\nb,4,5,\n", "t.csv:3: the row has 4 cells and the header 3"},
      {"name,mass_g\n\"a\nb\",1\n\nc,nan\n", "t.csv:5: column 'mass_g': 'nan' is not finite"},
      {"name,mass_g\na,1e999\n", "'1e999' is not finite as a double"},
      {"name,mass_g\na,4 g\n", "'4 g' is not a number"},
      {"name,mass_g\na,\"1\"2\n", "'1 2' is not a number"},
      {"name,mass_g\na,\n", "t.csv:2: column 'mass_g': the cell is empty"},
      {"name,rpm\na,1\n", "t.csv:1: the header has no column 'mass_g'"},
      {"name,mass_g\n\"a,1\nb,2\n", "t.csv:2: the quote in cell 1 is never closed"},
      {"x,y\n1,2\n", "no header found: expected a row that names columns such as name, mass_g"},
      {"\xEF\xBB\xBF\n", "the file is empty"},
      {std::string("\xFF\xFEn\0a\0m\0e\0", 10), "UTF-16"}};
  for (const auto& entry : cases) CHECK_CONTAINS(refusal_of_mass(entry.first), entry.second);
  CHECK_CONTAINS(TableReader::open("absent.csv", {}).problem().message(),
                 "absent.csv: cannot be read");
}

TEST_CASE("a table past a limit is refused", "[tool]") {
  CHECK_CONTAINS(refusal_of([] {
                   parse("name\na\nb\nc\n", {{"name"}, 100, 2});
                 }),
                 "t.csv:4: the table has over 2 rows");
  CHECK_CONTAINS(refusal_of_mass("name\n" + std::string((1 << 20) + 1, 'a')), "over 1 MiB");
  CHECK_CONTAINS(refusal_of_mass("name\n" + std::string(4096, ',')), "over 4096 cells");

  const ScratchFolder folder;
  const std::string path = folder.write("huge.csv", "name\na\n");
  std::filesystem::resize_file(path, 65 << 20);
  CHECK_CONTAINS(TableReader::open(path, {{"name"}}).problem().message(), "over 64 MiB");
}

TEST_CASE("a file streams across the reader's buffers", "[tool]") {
  constexpr int rows = 20000;
  std::string text = "name;mass_g\r\n";
  for (int i = 0; i < rows; ++i) text += fmt::format("\"a \"\"{0}\"\"\";{0},5\r\n", i);
  const ScratchFolder folder;
  TableReader reader = or_throw(TableReader::open(folder.write("long.csv", text), {{"name"}}));
  int intact = 0;
  for (Row row; or_throw(reader.next(row));) {
    const auto index = static_cast<int>(row.line()) - 2;
    const bool same_name = row.text("name") == fmt::format("a \"{}\"", index);
    intact += same_name && or_throw(row.number("mass_g")) == index + 0.5 ? 1 : 0;
  }
  CHECK(intact == rows);
}

TEST_CASE("names written to a table stay text, and read back", "[tool]") {
  CHECK(CsvLine().text("=1+1").number(-0.1F).text("a,\"b\"").finish() ==
        "'=1+1,-0.1,\"a,\"\"b\"\"\"\n");
  for (const char* name :
       {"=cmd()", "+1", "-x", "@sum", "'=x", "'plain", "a;b", "two\nlines", "\"q\""}) {
    CHECK(parse("name,rpm\n" + CsvLine().text(name).number(1).finish()).rows.at(0).text("name") ==
          name);
  }
}

TEST_CASE("the nearest name is suggested", "[tool]") {
  const std::vector<std::string> known{"", "heavy_mg", "railgun", "ballistics.falloff", "fall"};
  CHECK(nearest_name("Heavy MG", known) == "heavy_mg");
  CHECK(nearest_name("rialgun", known) == "railgun");
  CHECK(nearest_name("falloff", known) == "ballistics.falloff");
  CHECK(nearest_name("fier", {"modifiers", "fire"}) == "fire");
  CHECK(nearest_name("faloff", {"ballistics.falloff"}) == "ballistics.falloff");
  CHECK(nearest_name("duration_seconds", {"duration_s"}) == "duration_s");
  CHECK(nearest_name("age", {"damage"}).empty());
  CHECK(unknown_name("key", "damage", {"name", "path"}) ==
        "unknown key 'damage'. The choices are name, path");
  CHECK(unknown_name("key", "a\x1B\xFF", {}) == "unknown key 'a \xEF\xBF\xBD'");
}

}  // namespace aimstep::test::table
