#!/bin/sh
# Calls the SDK's compiler as `dotnet build` would for a console project.
# Usage: sh tested-csc.sh DOTNET ARGUMENT...
# Besides the compiler's own arguments, there are:
#   -framework:PATTERN  refers to those of the framework's assemblies
#   -generator:NAME     uses one of the framework's source generators
#   -analyzers          runs the SDK's analysers
#   -roslyn             refers to the compiler as a library
#   -driver:DLL         gives the arguments to that program, in place of csc

dotnet=$1
shift
root=${dotnet%/*}

# The version that existing exercises were written for, or else the one that is there.
for major in '' 8.; do
    for found in "$root"/sdk/"$major"*/Roslyn/bincore/csc.dll; do
        [ -f "$found" ] && roslyn=${found%/*}
    done
    for found in "$root"/packs/Microsoft.NETCore.App.Ref/"$major"*/ref/net*; do
        [ -d "$found" ] && references=$found
    done
done
if [ -z "$roslyn" ] || [ -z "$references" ]; then
    echo "dotnet has a runtime but no SDK" >&2
    exit 1
fi

compiler=$roslyn/csc.dll
for argument; do
    shift
    case $argument in
    -driver:*) compiler=${argument#*:} ;;
    -roslyn) set -- "$@" -reference:Microsoft.CodeAnalysis.dll -reference:Microsoft.CodeAnalysis.CSharp.dll ;;
    -analyzers)
        for found in NetAnalyzers CSharp.NetAnalyzers; do
            set -- "$@" "-analyzer:\"$roslyn/../../Sdks/Microsoft.NET.Sdk/analyzers/Microsoft.CodeAnalysis.$found.dll\""
        done
        ;;
    -generator:*) set -- "$@" "-analyzer:\"$references/../../analyzers/dotnet/cs/${argument#*:}.dll\"" ;;
    -framework:*)
        # shellcheck disable=SC2231 # a pattern
        for found in "$references"/${argument#*:}.dll; do
            set -- "$@" "-reference:${found##*/}"
        done
        ;;
    *) set -- "$@" "$argument" ;;
    esac
done

export DOTNET_gcServer=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_TieredPGO=0 DOTNET_TC_BackgroundWorkerTimeoutMs=0
export TESTED_ROSLYN="$roslyn"
exec "$dotnet" exec --runtimeconfig "$roslyn/csc.runtimeconfig.json" "$compiler" -nologo -noconfig -nostdlib -nosdkpath \
    -utf8output -codepage:65001 -warn:0 -langversion:12 -nullable:annotations "-lib:\"$references\"" "-lib:\"$roslyn\"" "$@"
