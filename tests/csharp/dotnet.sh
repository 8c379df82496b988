# shellcheck shell=bash
# Sourced by `run` and `lint`. Gets .NET into the cache, and makes the scratch folder $work.

source .cmake/cross/toolchains.sh
need_conda dotnet-8 dotnet-sdk=8
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

export DOTNET_ROOT=$cache/dotnet-8/lib/dotnet DOTNET_CLI_HOME=$work PATH=$cache/dotnet-8/lib/dotnet:$PATH
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=0 MSBUILDDISABLENODEREUSE=1
# Nothing may come from NuGet.
echo '<configuration><packageSources><clear/></packageSources></configuration>' >"$work/nuget.config"

# Usage: build_tests OPTION...
# Builds the tests, the sample and the package, which must be at $work/package.
build_tests() {
  mkdir "$work/tests"
  cp tests/csharp/*.{cs,csproj} "$work/tests"
  dotnet build "$work/tests" --configuration Release --output "$work/out" --disable-build-servers \
    --verbosity quiet -consoleLoggerParameters:NoSummary -warnaserror -p:NuGetAudit=false "$@"
}
