package core

import (
	"context"
	"errors"
	"time"

	"jiyi/core/internal/llm"
	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/i18n"
)

// TestDistiller makes one small call to the model, with nothing of the user's in
// it. The given values take the place of the saved settings for that call, and
// are not saved. A call that fails is a result, not an error.
func (c *Core) TestDistiller(ctx context.Context, values map[string]string) (memory.DistillerTest, error) {
	settings, err := c.distillSettingsWith(values)
	if err != nil {
		return memory.DistillerTest{}, err
	}
	return c.probe(ctx, settings, memory.DistillerSetup{})
}

// TestDistillerSetup is TestDistiller for a setup that SaveDistillerSetup would accept.
func (c *Core) TestDistillerSetup(ctx context.Context, setup memory.DistillerSetup) (memory.DistillerTest, error) {
	settings, err := c.checkDistillerSetup(setup)
	if err != nil {
		return memory.DistillerTest{}, err
	}
	return c.probe(ctx, settings, setup)
}

func (c *Core) probe(ctx context.Context, settings config.Distill, setup memory.DistillerSetup) (memory.DistillerTest, error) {
	client, inUse := llm.New(c.home, settings)
	if !inUse {
		return memory.DistillerTest{}, errNoModel()
	}
	if setup.ChangesKey() {
		client = llm.WithKey(client, setup.Key)
	}
	started := time.Now()
	answer, usage, err := c.meter.Probe(ctx, client)
	test := memory.DistillerTest{Endpoint: client.Endpoint(), Answer: answer, Seconds: time.Since(started).Seconds(), Usage: usage}
	fault, isFault := errors.AsType[llm.Fault](err)
	if !isFault {
		return test, err
	}
	test.Fault, test.Problem, test.Message = string(fault), fault.Problem(i18n.Of(ctx)), llm.ProviderMessage(err)
	return test, nil
}
