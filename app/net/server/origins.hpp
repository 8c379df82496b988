#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/result.hpp"

namespace cardtree::net {

/// The sites whose pages may join. An origin is a scheme, a host and a port.
class Origins {
 public:
  /// Takes the address of any page of each site. With none, it allows pages on loopback.
  static Result<Origins> of_pages(std::span<const std::string> addresses);

  /// Takes the `Origin` header of a request.
  [[nodiscard]] bool allows(std::string_view origin) const;
  /// Whether only pages that this machine serves to itself may join.
  [[nodiscard]] bool are_loopback() const;

 private:
  struct Origin {
    std::string scheme{};
    std::string host{};
    std::string port{};

    bool operator==(const Origin&) const = default;
    [[nodiscard]] bool is_loopback() const;
  };

  /// Its host is empty if the address is not that of a page.
  static Origin origin_of(std::string_view address);

  std::vector<Origin> listed_;
};

}  // namespace cardtree::net
