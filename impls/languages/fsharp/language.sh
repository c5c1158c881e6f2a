# shellcheck shell=sh disable=SC2034 # scripts/make/build-languages.sh reads this, and says how
extension=fs runtime=dotnet
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
version() { echo ".NET SDK $(dotnet --version)"; }
# The SDK brings all that this needs, so it is given no package source.
compile() {
    cp "$1" "$2/Program.fs" &&
        echo '<Project Sdk="Microsoft.NET.Sdk">
          <PropertyGroup>
            <OutputType>Exe</OutputType>
            <UseAppHost>false</UseAppHost>
            <TargetFramework>net'"$(dotnet --version | cut -d . -f 1,2)"'</TargetFramework>
          </PropertyGroup>
          <ItemGroup><Compile Include="Program.fs" /></ItemGroup>
        </Project>' >"$2/sum.fsproj" &&
        echo '<configuration><packageSources><clear /></packageSources></configuration>' >"$2/nuget.config" &&
        dotnet build "$2/sum.fsproj" --configuration Release --disable-build-servers --output "$2/out"
}
commands() { program fsharp "$(command -v dotnet)" "$2/out/sum.dll"; }
