package study

import (
	"slices"
	"strings"
	"testing"

	"rvf/framework/host/config"
)

func TestTraitsAsPeopleSaveThem(t *testing.T) {
	for label, text := range map[string]string{
		"clean":   "network,group,age\nv0,ill,30\nv1,well,41.5\nv2,ill,52\nv3,well,28\n",
		"Windows": "\ufeffNetwork;Group;Age\r\nv0;ill;30\r\nv1;well;41,5\r\nv2;ill;52\r\nv3;well;28\r\n",
		"a title": "Our subjects,,\n\nnetwork,group,age\nv0,ill,30\n,,\nv1,well,41.5\nv2,ill,52\nv3,well,28\n",
		"typed":   "age\t network \tgroup\n28\tV3\tWell \n30\tv0\till\n41.5\tv1\twell\n52\tv2\tILL\n9\tv9\t\n",
		"files": `"","network","group","age"` +
			"\n1,v0.csv,ill,30\n2,data/v1.csv,well,41.5\n3,v2,ill,52\n4,v3,well,28",
	} {
		plan, err := NewPlan(configuration(t, 4, text, config.Test{By: "group", Adjust: []string{"AGE"}}))
		if err != nil {
			t.Errorf("%s: %v", label, err)
			continue
		}
		traits := plan.Start().Versions.Traits
		if !slices.Equal(traits[0].Values, []string{"ill", "well", "ill", "well"}) || traits[0].Numbers != nil {
			t.Errorf("%s: the groups are %v", label, traits[0])
		}
		if !slices.Equal(traits[1].Numbers, numbers([]float64{30, 41.5, 52, 28})) {
			t.Errorf("%s: the ages are %v", label, traits[1])
		}
	}
}

func TestFaultsOfTraitsAndTests(t *testing.T) {
	const header = "network,group,age,sex,one\n"
	const good = header + "v0,a,30,f,x\nv1,b,41,m,x\nv2,a,52,f,x\nv3,b,28,m,x\n"
	group := config.Test{By: "group"}
	for _, c := range []struct {
		text string
		test config.Test
		want string
	}{
		{strings.Replace(good, "v2", "w2", 1), group, `traits.csv: there is no row for 1 network: "v2"`},
		{good + "V1,a,1,f,x\n" + "v1,a,1,f,x\n", group, `traits.csv:7: "v1" already has a row, on line 3`},
		{strings.Replace(good, "network", "who", 1), group, `no column is named "network"`},
		{strings.Replace(good, "v1,b", "v1,NA", 1), group, `traits.csv:3: "v1" has no value for "group"`},
		{strings.Replace(good, "v1,b", "v1,?", 1), group, `traits.csv:3: "v1" has no value for "group"`},
		{strings.Replace(good, "v1,b", "v1,–", 1), group, `traits.csv:3: "v1" has no value for "group"`},
		{strings.Replace(good, "52", "5O", 1), config.Test{By: "age"}, `traits.csv:4: "5O" is not a finite number`},
		{good, config.Test{By: "gruop"}, `did you mean "group"`},
		{good, config.Test{By: "one"}, `all the networks have the same "one"`},
		{good, config.Test{By: "group", Adjust: []string{"sex"}}, `"group" follows from the traits`},
		{good, config.Test{By: "network"}, "too many groups for 4 networks"},
		{good, config.Test{By: "group", Within: "sex"}, `"group" is the same within each "sex"`},
	} {
		_, err := NewPlan(configuration(t, 4, c.text, c.test))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestMarksAloneAreGroups(t *testing.T) {
	plan, err := NewPlan(configuration(t, 4, "network,hiv\nv0,+\nv1,-\nv2,+\nv3,-\n", config.Test{By: "hiv"}))
	if err != nil {
		t.Fatal(err)
	}
	if got := plan.Start().Versions.Traits[0].Values; !slices.Equal(got, []string{"+", "-", "+", "-"}) {
		t.Errorf("the groups are %q", got)
	}
}

func TestOnlyTheTraitsInUseReachTheResult(t *testing.T) {
	const text = "network,patient,group,age\nv0,Ann,a,30\nv1,Bo,b,41\nv2,Cy,a,52\nv3,Di,b,28\n"
	for want, tests := range map[string][]config.Test{"group": nil, "age": {{By: "age"}}} {
		plan, err := NewPlan(configuration(t, 4, text, tests...))
		if err != nil {
			t.Fatal(err)
		}
		if traits := plan.Start().Versions.Traits; len(traits) != 1 || traits[0].Name != want {
			t.Errorf("got %v, want only %s", traits, want)
		}
	}
}
