#include <fmt/core.h>

#include "core/base/members.hpp"
#include "core/compiler/battle_compiler.hpp"
#include "core/compiler/expressions.hpp"
#include "core/compiler/run_compiler.hpp"
#include "core/content/rule_schemas.hpp"

namespace cardtree::compiler {
namespace {

Section section_of_pool(const Definition& pool) {
  return parse_section(pool.body["of"].text()).value_or(Section::cards);
}

/// Reads what one pool holds: a list of ids, or an object with `ids`, `weights` and `tags`.
class PoolReader {
 public:
  PoolReader(Linker& linker, Value pool)
      : linker_(linker),
        definition_(*linker.program.pools[pool].definition),
        section_(section_of_pool(definition_)),
        contents_{pool} {}

  PoolContents read(const Json& given) && {
    const Json& ids = given.is_array() ? given : given["ids"];
    for (const Json& id : ids.items()) {
      add(item_named(id), nullptr);
    }
    add_tagged(given["tags"]);
    for (const Json::Member* member : members_by_key(given["weights"])) {
      const Value item = linker_.require({&section_, 1}, member->key, member->where);
      std::erase_if(contents_.entries, [&](const auto& entry) { return entry.item == item; });
      add(item, &member->value);
    }
    read_no_repeat(Layers{given, definition_.body}["no_repeat"]);
    return std::move(contents_);
  }

 private:
  void add(Value item, const Json* weight) {
    const Host nothing;
    Scope scope{.linker = linker_, .host = nothing, .is_pure = true};
    if (item != 0) {
      contents_.entries.push_back({item, compile_weight(scope, weight)});
    }
  }

  /// A pool of battles also takes a list of enemies, or one enemy's id, for a battle.
  Value item_named(const Json& id) {
    const bool is_line_up =
        id.is_array() || (linker_.find(section_, id.text(), id.where()) == nullptr &&
                          linker_.find(Section::enemies, id.text(), id.where()) != nullptr);
    if (section_ == Section::battles && is_line_up) {
      return compile_unnamed_battle(linker_, id);
    }
    if (!id.is_string()) {
      linker_.error(id.where(),
                    fmt::format("expected the id of a {} in quotes", singular(section_)));
    }
    return linker_.require(section_, id);
  }

  /// Every definition of the pool's section that has one of the keywords.
  void add_tagged(const Json& tags) {
    std::vector<const Definition*> wanted;
    for (const Json& id : tags.items()) {
      wanted.push_back(linker_.program.keywords[linker_.require(Section::keywords, id)].definition);
    }
    const auto is_wanted = [&](const Json& id) {
      const Definition* keyword = linker_.find(Section::keywords, id.text(), id.where());
      return keyword != nullptr && std::ranges::count(wanted, keyword) > 0;
    };
    for (const Definition* each : linker_.program.content.all(section_)) {
      if (!wanted.empty() && std::ranges::any_of(each->body["keywords"].items(), is_wanted)) {
        add(linker_.number(*each), nullptr);
      }
    }
  }

  void read_no_repeat(const Json& written) {
    if (const auto always = written.boolean()) {
      contents_.no_repeat = *always ? kMaxNumber : 0;
    } else if (written.is_null() || written.integer() >= 0) {
      contents_.no_repeat = std::min(written.integer().value_or(0), kMaxNumber);
    } else {
      linker_.error(written.where(), "'no_repeat' takes true, or how many picks must come between");
    }
  }

  Linker& linker_;
  const Definition& definition_;
  Section section_;
  PoolContents contents_;
};

/// Whether the run that is being linked never reads the pool's own contents.
bool is_given_by_run(const Linker& linker, Value pool) {
  const auto gives = [&](const std::vector<PoolContents>& given) {
    return std::ranges::count(given, pool, &PoolContents::pool) > 0;
  };
  const std::optional<RunDef>& run = linker.program.run;
  return run && linker.program.battle != nullptr &&
         (gives(run->pools) || std::ranges::all_of(run->hero_pools, gives) ||
          std::ranges::all_of(run->acts, gives, &ActDef::pools));
}

}  // namespace

Kind kind_of_pool(const Definition& pool) {
  switch (section_of_pool(pool)) {
    case Section::battles:
      return Kind::battle;
    case Section::rooms:
      return Kind::room;
    case Section::enemies:
      return Kind::unit_def;
    default:
      return Kind::card_def;
  }
}

void compile_pool(Linker& linker, const Definition& pool) {
  const Value index = linker.number_of(pool);
  if (!is_given_by_run(linker, index)) {
    PoolContents contents = PoolReader{linker, index}.read(pool.body);
    linker.program.pools[index].contents = std::move(contents);
  }
}

std::vector<PoolContents> compile_given_pools(Linker& linker, const Json& pools) {
  std::vector<PoolContents> given;
  for (const Json::Member* member : members_by_key(pools)) {
    const Section section = Section::pools;
    const Value pool = linker.require({&section, 1}, member->key, member->where);
    if (!member->value.is_array()) {
      check_schema(member->value, pool_contents_schema(), linker.faults);
    }
    if (pool != 0) {
      given.push_back(PoolReader{linker, pool}.read(member->value));
    }
  }
  return given;
}

}  // namespace cardtree::compiler
