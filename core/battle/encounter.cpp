#include "cardtree/battle.hpp"
#include "core/compiler/link.hpp"
#include "core/rules/program.hpp"

namespace cardtree {

Result<Encounter> Encounter::link(const Content& content, std::string_view battle,
                                  const Json& overrides) {
  const Result<const Definition*> found =
      battle.empty() ? nullptr : content.require(Section::battles, battle);
  if (!found) {
    return found.errors();
  }
  return compiler::link(content, {*found, overrides});
}

const Content& Encounter::content() const { return program_->content; }
const Definition* Encounter::battle() const { return program_->battle; }
const Json& Encounter::overrides() const { return program_->overrides; }
const Json& Encounter::setup() const { return program_->setup; }
int Encounter::seats() const { return static_cast<int>(program_->heroes.size()); }

const std::vector<const Definition*>& Encounter::definitions() const {
  return program_->definitions;
}

}  // namespace cardtree
