#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "app/cli/view_schemas.hpp"
#include "core/base/files.hpp"

namespace cardtree::app {
namespace {

struct SchemaOptions {
  std::filesystem::path folder{};
  std::vector<std::filesystem::path> packs{};
  std::filesystem::path out{};
  bool tests = false;
  bool json = false;

  void describe(Flags& flags) {
    flags.add("DIR", folder, "The pack; the same as a last --pack");
    add_pack_flag(flags, packs);
    flags.add("--out", out, "Write it to this file, whose name should end in .schema.json");
    flags.add("--tests", tests, "The schema of scenario files, in place of pack files");
    flags.add("--json", json, "Changes nothing: a schema is JSON");
  }
};

Result<Exit> run_schema(const SchemaOptions& options) {
  std::vector<std::filesystem::path> packs = options.packs;
  if (!options.folder.empty()) {
    packs.push_back(options.folder);
  }
  const Result<Content> content = load_packs(packs);
  if (!content) {
    return content.errors();
  }
  const Json schema = (options.tests ? scenario_schema : pack_schema)(*content, view_schemas());
  if (options.out.empty()) {
    print_json(schema);
  } else if (const Result<void> written =
                 write_atomically(options.out, to_string(schema, JsonLayout::readable));
             !written) {
    return written.errors();
  }
  return Exit::success;
}

}  // namespace

Subcommand schema_subcommand() {
  return make_subcommand<SchemaOptions>(
      "schema", "Write a JSON Schema with which editors complete a pack's keys",
      {"cardtree schema my_pack --out my_pack/pack.schema.json"}, run_schema);
}

}  // namespace cardtree::app
