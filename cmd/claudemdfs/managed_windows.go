package main

import (
	"errors"
	"fmt"

	"golang.org/x/sys/windows/registry"

	"claudemdfs/loader/policy"
)

// readRegistry returns the managed settings of the machine and of the user.
func readRegistry() (policy.Registry, error) {
	machine, machineErr := readPolicyValue(registry.LOCAL_MACHINE)
	user, userErr := readPolicyValue(registry.CURRENT_USER)
	if err := errors.Join(machineErr, userErr); err != nil {
		return policy.Registry{}, fmt.Errorf(`read %s\%s in the registry: %w`, policy.RegistryKey, policy.RegistryValue, err)
	}
	return policy.Registry{Machine: machine, User: user}, nil
}

// readPolicyValue returns "" if the value is missing or is not a string.
func readPolicyValue(root registry.Key) (text string, err error) {
	key, err := registry.OpenKey(root, policy.RegistryKey, registry.QUERY_VALUE)
	if err == nil {
		defer key.Close()
		text, _, err = key.GetStringValue(policy.RegistryValue)
	}
	if errors.Is(err, registry.ErrNotExist) || errors.Is(err, registry.ErrUnexpectedType) {
		return "", nil
	}
	return text, err
}
