#!/usr/bin/env bash

greet() {
    printf 'Hello, %s!' "$1"
}
